import pytest

from fairtable.lobby import actions as lobby
from fairtable.lobby.actions import TableRequest
from fairtable.tables.models import Seat, Table
from fairtable.tables.speeds import CONTROLS, Speed, TimeControl

ADDRESS = "/open-a-table/?game=acquire"
USUAL = {"seats": "3", "speed": "fast", "stakes": "rated", "access": "public"}
CUSTOM = {**USUAL, "speed": "custom", "start": 600, "increment": 0, "move": 90, "overdraft": 60}


@pytest.fixture
def north(signed_in, new_member):
    return signed_in(new_member())


def test_the_table_is_opened_as_asked(north):
    asked = {**USUAL, "stakes": "friendly", "access": "link", "min_reputation": 60, "max_elo": 1700}
    response = north.post(ADDRESS, asked)
    table = Table.objects.get()
    assert response.url == table.get_absolute_url()
    assert (table.most_seats, table.rated, table.private) == (3, False, True)
    assert (table.min_reputation, table.min_elo, table.max_elo) == (60, None, 1700)
    assert table.control == CONTROLS[Speed.FAST]


def test_a_table_can_have_its_own_clock(north):
    north.post(ADDRESS, CUSTOM)
    assert Table.objects.get().control == TimeControl(600, 0, 90, 60)


def test_the_hidden_figures_do_not_matter_at_a_usual_speed(north):
    north.post(ADDRESS, {**USUAL, "start": "soon", "move": 1})
    assert Table.objects.get().control == CONTROLS[Speed.FAST]


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("start", "5", "must be from 30 to 3600"),
        ("overdraft", "9" * 30, "must be from 30 to 3600"),
        ("move", "", "needs all four figures"),
        ("increment", "1\x00", "Enter a whole number"),
        ("min_reputation", "101", "must be from 0 to 100"),
        ("max_elo", "9" * 5000, "Enter a whole number"),
        ("seats", "7", "not one of the available choices"),
    ],
)
def test_a_wrong_value_is_named_beside_its_field_and_the_rest_is_kept(north, field, value, reason):
    response = north.post(ADDRESS, {**CUSTOM, "min_elo": 1234, field: value})
    assert list(response.context["form"].errors) == [field]
    assert reason in response.text
    assert 'value="1234"' in response.text
    assert not Table.objects.exists()


def test_a_game_that_is_not_offered_is_refused(north):
    response = north.get("/open-a-table/?game=chess")
    assert response.status_code == 400
    assert "Choose one of the games offered here" in response.text


def test_the_tables_of_that_game_are_offered_first_and_looking_takes_no_seat(north, new_member):
    host = new_member()
    same, other = (lobby.open_table(host, TableRequest(game, 4)) for game in ("acquire", "hearts"))
    page = north.get(ADDRESS).text
    assert page.index(f"/tables/{same.id}/join/") < page.index("Open the table")
    assert other.id not in page
    assert Seat.objects.count() == 2


def test_an_invitation_from_a_profile_outlasts_the_choice_of_game(north, new_member):
    east = new_member()
    page = north.get("/open-a-table/?invite=east&players=3").text
    assert f'href="{ADDRESS}&amp;seats=3&amp;invite=east"' in page
    north.post(f"{ADDRESS}&invite=east", USUAL)
    assert east.invitations.get().table == Table.objects.get()


@pytest.mark.parametrize(("asked", "chosen"), [("day", "day"), ("soon", "normal")])
def test_a_link_can_choose_the_speed(north, asked, chosen):
    assert north.get(f"{ADDRESS}&speed={asked}").context["form"]["speed"].value() == chosen
