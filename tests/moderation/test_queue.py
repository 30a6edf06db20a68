import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actions import set_moderator
from fairtable.moderation.actions import deciding, sanctioning
from fairtable.moderation.models import AuditEntry, Deed
from fairtable.moderation.queries.dossier import Dossier
from fairtable.moderation.queries.lists import cases_for
from fairtable.play import actions as play
from fairtable.talk.chat import actions as chat
from tests.moderation.desk import browser, case_about, read, refused, sanction, seen_at, text_of
from tests.support.results import finished


def test_the_gravest_come_first_then_the_most_reported_then_the_oldest(new_member, judge, clock):
    old, new, popular, grave, one, other = (new_member() for _ in range(6))
    for member in (old, new, popular):
        case_about(member, one, "leaving")
        clock.advance(minutes=1)
    case_about(popular, other, "leaving")
    case_about(grave, one, "insult")
    assert [case.member for case in cases_for(judge)] == [grave, popular, old, new]


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("", ["east", "south"]),
        ("state=mine", ["east"]),
        ("state=unclaimed", ["south"]),
        ("state=decided", []),
        ("reason=leaving", ["south"]),
        ("source=detectors", []),
        ("player=EAST", ["east"]),
        ("state=x&page=99999999999999999999999", ["east", "south"]),
    ],
)
def test_the_queue_can_be_filtered(north, east, south, judge, query, shown):
    deciding.claim(judge, case_about(east, north))
    case_about(south, north, "leaving")
    rows = browser(judge).get(f"/desk/?{query}").context["rows"]
    assert [case.member.name for case, *_grounds in rows] == shown


def test_a_claim_keeps_others_off_until_it_lapses(north, east, judge, deputy, clock):
    case = case_about(east, north)
    assert deciding.take_next(judge) == case
    clock.advance(minutes=19, seconds=59)
    assert deciding.take_next(deputy) is None
    with refused("claimed"):
        deciding.dismiss(deputy, case)
    clock.advance(seconds=1)
    assert deciding.take_next(deputy) == case
    with refused("claimed"):
        deciding.dismiss(judge, case)


def test_only_its_holder_releases_a_claim(north, east, judge, deputy):
    case = case_about(east, north)
    deciding.claim(judge, case)
    deciding.release(deputy, case)
    assert deciding.take_next(deputy) is None
    deciding.release(judge, case)
    assert deciding.take_next(deputy) == case


@pytest.mark.parametrize("part", ["accused", "reporter", "player"])
def test_nobody_decides_a_case_they_are_part_of_unless_alone(part, north, east, judge, deputy):
    case = {
        "accused": lambda: case_about(judge, north),
        "reporter": lambda: case_about(east, judge),
        "player": lambda: case_about(east, north, table=finished(east, north, judge).pk),
    }[part]()
    assert deciding.take_next(judge) is None
    with refused("recused"):
        deciding.dismiss(judge, case)
    set_moderator(deputy, False)
    deciding.dismiss(judge, case)
    assert AuditEntry.objects.get(deed=Deed.DISMISSED).had_a_part
    assert "They had a part in it" in read(judge, "/desk/log/")


def test_an_accused_moderator_never_learns_who_reported(north, judge, deputy):
    case = case_about(judge, north, text="I am north.")
    assert browser(judge).get(case.get_absolute_url()).status_code == 404
    assert browser(judge).get("/desk/").context["rows"] == []
    set_moderator(deputy, False)
    assert "north" not in read(judge, case.get_absolute_url())


def test_a_report_that_comes_in_meanwhile_is_read_first(north, east, south, judge):
    case = case_about(east, north)
    case_about(east, south, text="He did it to me too.")
    typed = {"chosen": "dismiss", "rule": "insult", "statement": "Only banter.", "read": 1}
    page = text_of(browser(judge).post(case.get_absolute_url(), typed))
    assert "A new report has come in" in page
    assert "He did it to me too." in page
    assert "Only banter.</textarea>" in page
    assert browser(judge).post(case.get_absolute_url(), typed | {"read": 2}).url == "/desk/"


def test_only_a_new_kind_of_report_holds_a_sanction_back(north, east, south, judge):
    case, mute = case_about(east, north), deciding.Decision("insult", mute_days=1)
    case_about(east, south, "multi_account")
    with refused("unread"):
        deciding.sanction(judge, case, mute, read=1)
    case_about(east, south, "insult")
    assert deciding.sanction(judge, case, mute, read=2).member.is_muted


def test_deciding_leads_to_the_next_case_already_claimed(north, east, south, judge):
    first, second = case_about(east, north), case_about(south, north)
    typed = {"chosen": ["warn", "mute"], "mute_days": 2, "rule": "insult", "read": 1}
    assert browser(judge).post(first.get_absolute_url(), typed).url == second.get_absolute_url()
    second.refresh_from_db()
    assert second.holder == judge


def test_a_game_in_progress_shows_its_times_and_nothing_hidden(north, east, judge, new_game, clock):
    game = new_game([north, east])
    mover, other = game.mover, east if game.mover == north else north
    clock.advance(seconds=42)
    game.move()
    url = case_about(mover, other, "stalling", table=game.id, move=1).get_absolute_url()
    page = read(judge, url)
    assert "42 s" in page
    assert "/replay/" not in page
    assert game.table.seed not in page
    shown = page[page.index('id="game"') :].split("</section>")[0]
    game.table.moves.update(move={"secret": "changed"})
    type(game.table).objects.update(seed="another seed")
    assert shown in read(judge, url)


def test_a_reported_move_leads_to_the_replay_once_the_game_is_over(north, east, judge, new_game):
    game = new_game([north, east])
    mover, other = game.mover, east if game.mover == north else north
    game.move()
    case = case_about(mover, other, "kingmaking", table=game.id, move=1)
    sanctioning.ban(other, "For this test.")
    assert f"/tables/{game.id}/replay/?move=1" in read(judge, case.get_absolute_url())


# Beside those that any page makes for its header.
PAGES = {
    "/desk/": 9,
    "/desk/appeals/": 2,
    "/desk/sanctions/": 4,
    "/desk/blacklist/": 2,
    "/desk/log/": 3,
    "/desk/figures/": 7,
    "case": 28,
}


@pytest.mark.slow
def test_the_desk_makes_no_more_queries_as_it_fills(new_member, judge, deputy):
    accused, client = new_member("accused"), browser(judge)

    def fill(number):
        other = new_member()
        seen_at("203.0.113.7", accused, other)
        table = finished(accused, other)
        case_about(other, accused)
        given = sanction(deputy, other, points=1, address=f"198.51.100.{number}")
        sanctioning.appeal(given, "No.")
        case_about(other, accused)
        sanctioning.ban(accused, "Earlier.", 1)
        sanctioning.unban(accused)
        accused.refresh_from_db()
        return case_about(
            accused, other, table=table.pk, line=chat.post_line(accused, table.pk, "hm").pk
        )

    def counts(case):
        found = {}
        client.get(case.get_absolute_url())  # the first visit also marks its notification read
        for page in PAGES:
            with CaptureQueriesContext(connection) as queries:
                answer = client.get(case.get_absolute_url() if page == "case" else page)
            assert answer.status_code == 200
            found[page] = len(queries)
        return found

    few = counts(fill(1))
    assert counts([fill(number) for number in range(2, 6)][-1]) == few
    with CaptureQueriesContext(connection) as queries:
        client.get("/desk/cases/0/")
    of_any_page = len(queries) - 1
    assert {page: count - of_any_page for page, count in few.items()} == PAGES


def test_a_zombies_moves_do_not_count_towards_the_usual_time(new_game, clock):
    game = new_game(3)
    leaver, reporter = game.players[:2]
    clock.advance(seconds=42)
    game.move()
    play.leave(leaver, game.id)
    for _turn in range(4):
        game.finish_turn()
    case = case_about(leaver, reporter, "leaving", table=game.id)
    assert Dossier(case, reporter).log.usual_ms == 42_000
