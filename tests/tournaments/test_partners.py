from collections import Counter
from dataclasses import replace

import pytest

from fairtable.lobby.actions import TableRequest
from fairtable.play import actions as play
from fairtable.tournaments.actions import entering, entrants
from fairtable.tournaments.scoring import Finish, Scoring, earned_at
from games.tools.registry import GAMES
from tests.support.refusals import refused
from tests.support.results import signed_in
from tests.support.tournaments import at_the_keyboard, catch_up, news


def pair(contest, one, other):
    entering.join(one, contest.id, by_program=True, partner=other)
    entering.join(other, contest.id, by_program=True, partner=one)


def sides(contest):
    """As the games themselves seat them. None is a computer player."""
    games = [list(table.row.game.seats.order_by("number")) for table in contest.tables]
    return [{seat.member for seat in seats[side::2]} for seats in games for side in (0, 1)]


def play_round(contest):
    """At each table, the side of whoever entered first wins."""
    for table in contest.tables:
        people = [player for player in table.players if player.entry]
        first = min(people, key=lambda player: player.entry.pk)
        for player in people:
            if player.side != first.side:
                play.concede(player.entry.member, table.row.game_id)
    catch_up()


def test_a_pair_stays_together_all_night_and_the_others_change_partners(contest):
    night = contest(8, game="spades", rounds=3)
    ann, bob = night.players[:2]
    pair(night, ann, bob)
    night.start()
    seen = Counter()
    for _round in range(3):
        seen.update(map(frozenset, sides(night)))
        play_round(night)
    assert seen.pop(frozenset((ann, bob))) == 3
    assert max(seen.values()) < 3
    ranked = list(night.standings.items())
    assert {(who, each.rank, each.points) for who, each in ranked[:2]} == {(ann, 1, 6), (bob, 1, 6)}
    assert ranked[2][1].rank == 2


@pytest.mark.parametrize("players", [7, pytest.param(10, marks=pytest.mark.slow)])
@pytest.mark.parametrize("format", ["knockout", pytest.param("league", marks=pytest.mark.slow)])
def test_partners_drawn_at_the_start_stay_together_to_the_end(contest, format, players):
    cup = contest(players, game="spades", format=format).start()
    seen = set()
    while cup.state == "running":
        seen.update(map(frozenset, sides(cup)))
        play_round(cup)
    assert len(seen) == (players + 1) // 2
    [winners] = [side for side in seen if cup.players[0] in side]
    assert {who for who, each in cup.standings.items() if each.rank == 1} == winners - {None}
    assert (
        len(cup.card.rounds)
        == {"knockout": {7: 2, 10: 3}, "league": {7: 3, 10: 5}}[format][players]
    )


def test_both_must_agree_and_either_can_end_it(contest, new_member):
    night, ann, bob = contest(game="spades"), new_member("Ann"), new_member("Bob")
    path = f"/tournaments/{night.id}"
    signed_in(ann).post(f"/api{path}/join", {"partner": "Bob"}, "application/json")
    assert news(bob) == ["Thursday: Ann asks you to be their partner."]
    assert signed_in(bob).get(f"/api{path}").json()["pairs"] == []
    assert "Enter as a pair" in signed_in(bob).get(f"{path}/").text
    signed_in(bob).post(f"{path}/partner/", {"partner": "Ann"})
    assert signed_in(bob).get(f"/api{path}").json()["pairs"] == [["Ann", "Bob"]]
    signed_in(ann).post(f"{path}/partner/")
    assert not night.card.pairs
    assert news(bob) == ["Thursday: Your pair has ended, so you will be given a partner."]


def test_a_computer_player_takes_the_very_seat_of_a_partner_who_does_not_come(contest, clock):
    night = contest(4, game="spades", by_program=False)
    ann, bob, cy, di = night.players
    entering.join(ann, night.id, partner=bob)
    entering.join(bob, night.id, partner=ann)
    at_the_keyboard(bob, cy, di)
    night.start()
    clock.advance(seconds=125, sweep=False)
    at_the_keyboard(bob, cy, di)
    clock.advance(seconds=0)
    assert sorted(sides(night), key=lambda side: None in side) == [{cy, di}, {bob, None}]


def test_a_substitute_takes_over_the_partner(contest, organiser, new_member):
    cup = contest(8, game="spades", format="knockout", break_seconds=600).start()
    play_round(cup)
    old, new = cup.entry(cup.players[0]), new_member()
    entrants.replace(organiser, cup.id, old.pk, new)
    assert (cup.entry(new).partner, cup.entry(old.partner).partner) == (old.partner, new)


def test_whoever_deserts_a_winning_partner_is_last():
    ranks = enumerate([1, 2, 4, 2])
    finishes = [Finish(at, rank, has_left=rank == 4, side=at % 2) for at, rank in ranks]
    earned = earned_at(tuple(finishes), Scoring((2, 1), counts_share=False))
    assert [(each.rank, each.points) for each in earned] == [(1, 2), (2, 1), (2, 1), (2, 1)]
    assert earned[0].opponents == (1, 3)


def test_what_would_split_a_pair_is_refused(contest, new_member):
    with refused("bad_final_table"):
        contest(game="spades", format="swiss", final_table=True)
    with refused("bad_divisions"):
        contest(game="spades", format="league", divisions=2)
    with refused("bad_partner"):
        entering.join(new_member(), contest(game="hearts").id, partner=new_member())


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"players": range(1, 2)}, "two to six"), ({"has_computer_player": False}, "no computer")],
)
def test_a_game_that_cannot_be_seated_is_refused_with_its_reason(
    contest, monkeypatch, change, reason
):
    monkeypatch.setattr(GAMES["reversi"], "about", replace(GAMES["reversi"].about, **change))
    with pytest.raises(Exception, match=reason):
        contest(game="reversi", table_size=2)


def test_a_game_that_is_never_rated_is_not_called_rated(contest, monkeypatch):
    about = replace(GAMES["reversi"].about, can_be_rated=False)
    monkeypatch.setattr(GAMES["reversi"], "about", about)
    night = contest(game=TableRequest("reversi", 2, rated=True), table_size=2)
    assert night.tournament.terms["rated"] is False


def test_a_program_still_joins_with_no_body(contest, new_member):
    answer = signed_in(new_member()).generic("POST", f"/api/tournaments/{contest().id}/join")
    assert answer.json()["status"] == "entered"
