from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import actions as accounts
from accounts.models import Member
from fairtable.foundation.refused import Refused
from fairtable.lobby import actions as lobby
from fairtable.moderation.evidence import LINES_EACH_SIDE, around_line
from fairtable.talk.chat import actions as chat
from fairtable.talk.chat import queries
from fairtable.talk.chat.models import LONGEST_LINE, Line
from fairtable.talk.chat.panel import LINES_SHOWN
from tests.support.refusals import refused
from tests.support.results import finished, signed_in


def refusal(member, table_id, text="hello"):
    with pytest.raises(Refused) as caught:
        chat.post_line(member, table_id, text)
    return caught.value


def shown(client, place="lobby"):
    return client.get(f"/chat/{place}/lines/").text


def test_a_line_stays_in_its_own_chat_and_stays_text(new_member, client):
    north = new_member()
    table = lobby.open_table(north, lobby.TableRequest("acquire", 3))
    signed_in(north).post(f"/chat/{table.id}/say/", {"text": "<b>good luck</b>"})
    assert "&lt;b&gt;good luck" in shown(client, table.id)
    assert "good luck" not in shown(client)


def test_players_read_the_spectators_only_after_the_game(new_game, new_member, client):
    game, spectator, other = new_game(2), new_member(), new_member()
    line = chat.post_line(spectator, game.id, "buy Tower")
    assert game.view(spectator)["channels"] == ["spectators"]
    assert "buy Tower" in shown(signed_in(other), game.id)
    for reader in (client, *map(signed_in, game.players)):
        assert "buy Tower" not in shown(reader, game.id)
    with refused("no_line"):
        queries.visible_line(line.pk, game.players[0])
    with refused("spectator"):
        chat.post_line(spectator, game.id, "buy Tower", "table")
    with refused("channel"):
        chat.post_line(game.players[0], game.id, "hello?", "spectators")
    lobby.leave(game.players[0], game.id)
    assert "buy Tower" in shown(signed_in(game.players[1]), game.id)
    assert chat.post_line(spectator, game.id, "well played").channel == ""


def test_a_player_who_left_may_not_write(new_game):
    game = new_game(3)
    lobby.leave(game.players[0], game.id)
    assert refusal(game.players[0], game.id).code == "spectator"
    assert chat.post_line(game.players[1], game.id, "oh").pk


def test_a_sanction_holds_against_an_older_copy_of_the_member_and_then_ends(new_member, clock):
    north = new_member()
    accounts.silence(Member.objects.get(pk=north.pk), timezone.now() + timedelta(hours=2))
    assert "write again in 2\N{NO-BREAK SPACE}hours" in refusal(north, None).message
    clock.advance(hours=2)
    assert chat.post_line(north, None, "sorry").pk


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("x" * (LONGEST_LINE + 1), "too_long"),
        (" \N{ZERO WIDTH SPACE} ", "empty"),
        ("a\0b", "bad_text"),
        ("a\ud800", "bad_text"),
    ],
    ids=["long", "invisible", "nul", "surrogate"],
)
def test_a_bad_line_is_refused_with_its_cause(new_member, text, code):
    assert refusal(new_member(), None, text).code == code
    assert not Line.objects.exists()


def test_the_longest_line_and_joined_emoji_are_kept_whole(new_member):
    north = new_member()
    for text in ("é" * LONGEST_LINE, "\N{WOMAN}\N{ZERO WIDTH JOINER}\N{ROCKET}"):
        assert Line.objects.get(pk=chat.post_line(north, None, text).pk).text == text


def test_a_flood_is_refused_with_the_limit(new_member, clock):
    north = new_member()
    for _line in range(chat.LINES.most):
        chat.post_line(north, None, "again")
    answer = signed_in(north).post("/chat/lobby/say/", {"text": "again"})
    assert answer.status_code == 429
    assert f"{chat.LINES.most} lines in {chat.LINES.seconds} seconds" in answer.text


def test_a_private_tables_chat_is_closed_to_visitors(new_member, client):
    north = new_member()
    table = lobby.open_table(north, lobby.TableRequest("acquire", 3, private=True))
    chat.post_line(north, table.id, "just us")
    for path in (f"/chat/{table.id}/", f"/chat/{table.id}/lines/"):
        assert client.get(path).status_code == 401
        assert "just us" in signed_in(north).get(path).text


def test_counting_through_line_numbers_does_not_open_a_private_chat(new_member):
    north, stranger = new_member(), new_member()
    table = lobby.open_table(north, lobby.TableRequest("acquire", 3, private=True))
    line = chat.post_line(north, table.id, "just us")
    assert queries.visible_line(line.pk, north) == line
    with pytest.raises(Refused):
        queries.visible_line(line.pk, stranger)
    assert queries.visible_line(line.pk, stranger, table.id) == line


def test_older_lines_are_in_the_history(new_member, client, django_assert_max_num_queries):
    authors = [new_member() for _ in range(3)]
    lines = Line.objects.bulk_create(
        Line(author=authors[n % 3], text=f"line {n}.") for n in range(LINES_SHOWN + 1)
    )
    with django_assert_max_num_queries(3):  # one asks whether the site is for members only
        assert "line 0." not in shown(client)
    assert "line 0." in client.get("/chat/lobby/").text
    quoted = [quote["id"] for quote in around_line(lines[1]).quotes]
    assert quoted == [line.pk for line in lines[: 2 + LINES_EACH_SIDE]]


def test_only_other_members_lines_offer_report_and_block(new_member, client):
    north, east = new_member(), new_member()
    line = chat.post_line(north, None, "hello")
    report = f"/report/?player=north&amp;line={line.pk}"
    for path in ("/chat/lobby/lines/", "/chat/lobby/"):
        readers = (signed_in(east), signed_in(north), client)
        assert [report in reader.get(path).text for reader in readers] == [True, False, False]


def test_a_hidden_line_is_not_shown(new_member, client):
    line = chat.post_line(new_member(), None, "rude")
    assert "rude" in shown(client)
    chat.set_hidden(line, True)
    assert "rude" not in shown(client)


def test_old_lobby_lines_go_and_a_tables_stay(new_member, clock):
    north = new_member()
    chat.post_line(north, None, "old")
    chat.post_line(north, finished(north, new_member()).id, "kept")
    clock.jump(days=chat.LOBBY_LINES_KEPT_FOR.days + 1)
    chat.post_line(north, None, "new")
    chat.forget_old_lobby_lines()
    assert {line.text for line in Line.objects.all()} == {"kept", "new"}
