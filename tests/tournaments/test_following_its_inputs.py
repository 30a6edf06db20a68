"""Whatever has not been played follows from the results and the field as they are now."""

from datetime import timedelta

import pytest
from django.utils import timezone

from fairtable.lobby.actions import TableRequest
from fairtable.play import actions as play
from fairtable.tournaments.actions import entering, entrants, organising
from fairtable.tournaments.models import Season
from fairtable.tournaments.queries.seasons import season_standings
from fairtable.tournaments.seating.values import meetings
from tests.support.refusals import refused
from tests.support.results import signed_in
from tests.support.tournaments import catch_up, news, people

SLOW = TableRequest("reversi", 0, "week")


def page(contest, member=None):
    return signed_in(member or contest.organiser).get(f"/tournaments/{contest.id}/").text


def present(contest):
    players = contest.card.rounds[-1].players
    return {player.entry.member for player in players if not player.place.is_absent}


def turn_round(contest, table):
    """Corrects a table of two, and gives its old winner and its new one."""
    old, new = (player.entry.member for player in table.by_rank)
    contest.type_result(table, [3 - p.place.rank for p in table.players], reason="A slip")
    return old, new


@pytest.fixture
def cup(contest):
    """A knockout of four at real tables, whose final is seated."""
    cup = contest(4, format="knockout", table_size=2).start()
    cup.play_round()
    return cup


def test_a_corrected_semi_final_changes_the_final_and_tells_both(cup):
    loser, winner = turn_round(cup, cup.card.rounds[0].tables[0])
    assert (winner in cup.seated(), loser in cup.seated()) == (True, False)
    assert news(winner)[-1].endswith("has changed. Round 2 is seated, and you are at table 1.")
    assert news(loser)[-1].endswith("you do not play in round 2.")
    assert not any("Round 2 is seated" in text for text in news(loser))


def test_a_final_that_has_been_played_stays(cup):
    cup.play_round()
    finalists = cup.seated()
    turn_round(cup, cup.card.rounds[0].tables[0])
    assert (cup.state, cup.seated()) == ("finished", finalists)


def test_a_correction_moves_nobody_else_and_gives_no_seat_twice(contest):
    cup = contest(8, format="knockout", table_size=2).start()
    cup.play_round()
    played, unplayed = cup.tables
    cup.type_result(played)
    swaps = dict(turn_round(cup, table) for table in cup.card.rounds[0].tables)
    assert [people(table) for table in cup.tables] == [
        people(played),
        [swaps[member] for member in people(unplayed)],
    ]


def test_a_correction_between_rounds_tells_who_is_through(contest):
    cup = contest(4, format="knockout", table_size=2, break_seconds=60).start()
    cup.play_round()
    loser, winner = turn_round(cup, cup.tables[0])
    assert news(winner)[-1].endswith("you go on to the next round.")
    assert news(loser)[-1].endswith("you are out.")


def test_a_result_form_from_before_a_change_scores_nobody(cup):
    [final] = cup.tables
    turn_round(cup, cup.card.rounds[0].tables[0])
    with refused("stale"):
        cup.type_result(final)


def test_someone_who_is_out_can_replace_a_finalist(cup, organiser):
    finalist, other = people(cup.tables[0])
    with refused("already_entered"):
        entrants.replace(organiser, cup.id, cup.entry(finalist).pk, other)
    out = next(member for member in cup.players if member not in cup.seated())
    entrants.replace(organiser, cup.id, cup.entry(finalist).pk, out)
    assert present(cup) == {out, other}
    assert news(out)[-1].endswith("you are at table 1.")


def test_a_finalist_who_is_withdrawn_by_mistake_gets_the_seat_back(cup, organiser):
    finalists, unlucky = cup.seated(), cup.players[0]
    entrants.withdraw(organiser, cup.id, cup.entry(unlucky).pk)
    assert len(present(cup) - finalists) == 1
    entrants.add(organiser, cup.id, unlucky)
    assert present(cup) == finalists


def test_a_knockout_that_a_slip_ended_goes_on_once_it_is_corrected(contest):
    cup = contest(4, format="knockout", table_size=2).start()
    cup.type_result(cup.tables[0])
    cup.type_result(cup.tables[1], [0, 0])
    assert cup.state == "finished"
    cup.type_result(cup.tables[1], [1, 2], reason="They did play")
    assert (cup.state, cup.tournament.trophies.count()) == ("running", 0)
    assert "not over after all" in news(cup.players[0])[-1]
    assert len(cup.play_to_the_end().card.rounds) == 2


def test_a_night_that_was_ended_by_mistake_can_play_on(contest, organiser):
    night = contest(4, rounds=3, break_seconds=60).start()
    night.play_round()
    organising.set_rounds(organiser, night.id, 1)
    path = f"/tournaments/{night.id}/manage/"
    assert "Play on" in signed_in(organiser).get(path).text
    signed_in(organiser).post(path, {"tool": "rounds", "rounds-rounds": 3})
    assert (night.state, night.tournament.trophies.count()) == ("running", 0)


def test_a_correction_after_the_end_tells_those_whose_place_it_changes(contest):
    night = contest(3, rounds=1).start().play_to_the_end()
    first, second, third = night.players
    ranks = {first: 2, second: 1, third: 3}
    night.type_result(night.tables[0], [ranks[each] for each in people(night.tables[0])], None, "!")
    assert news(second)[-1].endswith("A result has changed. Your place is 1 of 3.")
    assert not any("has changed" in text for text in news(third))


def test_real_tables_wait_for_the_organisers_button(contest, organiser, clock, new_member):
    night = contest(4).start()
    night.type_result(night.tables[0])
    clock.advance(hours=1)
    assert (night.state, len(night.card.rounds)) == ("running", 1)
    assert "The organiser seats the next round." in page(night, night.players[0])
    entering.leave(night.players[0], night.id)
    entrants.add(organiser, night.id, late := new_member())
    organising.seat_now(organiser, night.id, 2)
    assert night.seated() == {*night.players[1:], late}


def test_a_real_round_loses_a_leaver_and_can_be_seated_again(contest, organiser, new_member):
    night = contest(8).start()
    before = [people(table) for table in night.tables]
    entering.leave(night.players[0], night.id)
    entrants.add(organiser, night.id, late := new_member("Late"))
    assert present(night) == set(night.players[1:])
    assert [set(people(table)) for table in night.tables] == list(map(set, before))
    assert "Here, with no seat: Late." in page(night)

    again = f"/tournaments/{night.id}/rounds/1/seat-again/"
    assert signed_in(night.players[1]).post(again).status_code == 403
    signed_in(organiser).post(again)
    assert night.seated() == {*night.players[1:], late}
    assert "The seating has changed." in news(late)[-1]
    with refused("moved_on"):
        organising.seat_again(organiser, night.id, 1)


def test_someone_who_played_and_then_left_still_gets_their_result(contest, organiser):
    night = contest(2, rounds=1).start()
    entering.leave(night.players[0], night.id)
    stayed, left = (player.place.pk for player in night.tables[0].players)
    path = f"/tournaments/{night.id}/tables/{night.tables[0].row.pk}/result/"
    form = {f"score_{stayed}": 1, f"score_{left}": 2}
    refusal = signed_in(organiser).post(path, form | {f"rank_{left}": 0})
    assert "Someone who did not play has no score." in refusal.text
    signed_in(organiser).post(path, form)
    assert night.points[night.players[0]] == 4


def test_a_seating_that_is_only_proposed_follows_by_itself(contest, new_member):
    night = contest(4, previews_seating=True).start()
    entering.leave(night.players[0], night.id)
    entering.join(late := new_member(), night.id)
    assert {each.entry.member for each in night.card.proposed.players} == {*night.players[1:], late}
    assert news(late) == []


def test_a_live_table_that_has_not_started_follows_the_field(contest):
    night = contest(3, game="reversi", table_size=2, by_program=False).start()
    leaver, stranded = people(night.tables[0])
    had_a_bye = night.card.rounds[0].byes[0].entry.member
    entering.leave(leaver, night.id)
    assert set(people(night.tables[0])) == {stranded, had_a_bye}
    assert news(had_a_bye) == [
        "Thursday: The seating has changed. Round 1 is seated, and you are at table 1."
    ]


def test_a_bye_is_lost_by_leaving_before_the_first_game(contest):
    night = contest(3, game="reversi", table_size=2, by_program=False).start()
    entering.leave(night.card.rounds[0].byes[0].entry.member, night.id)
    assert list(night.points.values()) == [0, 0]


def test_a_leagues_rounds_to_come_follow_a_withdrawal_at_once(contest):
    league = contest(6, game=SLOW, format="league", table_size=2).start()
    entering.leave(league.players[0], league.id)
    staying = {league.entry(member).pk for member in league.players[1:]}
    assert [each.players for each in league.tournament.schedule[1].values()] == [staying] * 4
    assert news(league.players[1])[-1].endswith("The rounds to come have been drawn again.")


def test_a_league_has_as_many_rounds_as_it_takes_for_all_to_meet(contest):
    league = contest(6, format="league", table_size=3).start().play_to_the_end()
    assert len(meetings(card.seating for card in league.card.rounds)) == 6 * 5 // 2


def test_a_round_says_what_it_waits_for_and_waits_for_nobody_who_has_withdrawn(contest):
    swiss = contest(6, game=SLOW, format="swiss", table_size=2).start()
    *others, slow = swiss.tables
    for table in others:
        play.concede(people(table)[0], table.row.game_id)
    catch_up()
    assert "It waits for table 3." in page(swiss)
    assert f"Waiting for {people(slow)[0].name} to move, since" in page(swiss)
    for member in people(slow):
        entering.leave(member, swiss.id)
    assert len(swiss.card.rounds) == 2
    assert "Round 1 did not wait for table 3" in page(swiss)
    play.concede(people(slow)[0], slow.row.game_id)
    catch_up()
    assert swiss.points[people(slow)[1]] == 2


@pytest.mark.parametrize(
    "asked", [{"format": "knockout"}, {"format": "swiss", "rounds": 1, "final_table": True}]
)
def test_whoever_misses_the_final_gets_no_trophy(contest, asked):
    cup = contest(4, table_size=2, **asked).start()
    cup.play_round()
    no_shows = cup.seated()
    cup.type_result(cup.tables[0], [0, 0])
    winners = {trophy.member for trophy in cup.tournament.trophies.all()}
    assert winners == set(cup.players) - no_shows == set(list(cup.standings)[:2])


def test_a_tie_in_a_knockout_is_said_aloud(contest):
    cup = contest(4, format="knockout", table_size=2).start()
    first, second = people(cup.tables[0])
    cup.type_result(cup.tables[0], [1, 1])
    cup.type_result(cup.tables[1], [1, 2])
    assert news(first)[-1].endswith("settled against you, by the later turn.")
    assert news(second)[-1].endswith("settled for you, by the later turn.")
    cup.seat_real_tables()
    cup.type_result(cup.tables[0], [1, 1])
    assert f"Tie: {second.name} is ahead of {first.name}, for having had" in page(cup)
    assert f"is ahead of {second.name}, by the standings." in page(cup)


def test_half_points_can_be_typed(contest, organiser):
    night, client = contest(2, rounds=1).start(), signed_in(organiser)
    [table] = night.tables
    path = f"/tournaments/{night.id}/tables/{table.row.pk}/result/"
    first, second = (f"score_{player.place.pk}" for player in table.players)
    assert "2 decimal places" in client.post(path, {first: "0.125", second: 1}).text
    client.post(path, {first: "40", second: "40.5"})
    assert list(night.points) == people(table)[::-1]
    assert ">40.5<" in page(night)
    assert all(f'value="{score}"' in client.get(path).text for score in ("40", "40.5"))


def test_a_backgammon_match_breaks_no_tie_by_its_margin(contest):
    swiss = contest(4, game="backgammon", format="swiss", table_size=2, rounds=1).start()
    swiss.play_round()
    for table, loser_had in zip(swiss.tables, (0, 4), strict=True):
        scores = [5, loser_had]
        swiss.type_result(table, scores=scores, reason="The match's score")
    assert [row.rank for row in swiss.standings.values()] == [1, 1, 3, 3]
    assert "Score share" not in page(swiss)


def test_a_cancelled_night_keeps_its_played_rounds_in_the_season(contest, organiser):
    night = contest(3, table_size=2, season="Winter").start()
    night.play_round()
    after_one = night.points
    after_one[night.card.rounds[0].byes[0].entry.member] = 1.5
    organising.cancel(organiser, night.id, "The café is closing")
    totals = {member: row.points for member, row in season_standings(night.tournament.season)}
    assert totals == after_one


def test_a_seasons_name_has_no_case(contest):
    for name in ("Été", "été", " ÉTÉ "):
        contest(season=name)
    assert [season.name for season in Season.objects.all()] == ["Été"]


@pytest.mark.parametrize(
    ("days", "also", "next_in"), [(1, {}, 7), (-1, {}, 7), (1, {"moves_later_weeks": "on"}, 8)]
)
def test_moving_one_week_moves_that_week_alone(contest, organiser, days, also, next_in):
    usual = (timezone.now() + timedelta(days=3)).replace(second=0, microsecond=0)
    night = contest(starts_at=usual, weekly=True)
    form = {"name": "Thursday", "game_name": "Go", "format": "night", "table_size": 4}
    form |= {"points": "even", "time_zone": "UTC", "weekly": "on", "time": usual.time(), **also}
    path, edition = f"/tournaments/{night.id}/edit/", night.tournament.edition
    signed_in(organiser).post(path, form | {"day": usual.date() + timedelta(days)})
    assert night.tournament.starts_at == usual + timedelta(days)
    assert night.tournament.edition == edition + 1
    if not also:
        too_far = signed_in(organiser).post(path, form | {"day": usual.date() + timedelta(7)})
        assert "That is after next week" in too_far.text
    organising.cancel(organiser, night.id, "")
    assert night.tournament.following.starts_at == usual + timedelta(next_in)


def test_only_the_owner_sees_and_enters_someone_who_has_not_joined(contest, organiser, new_member):
    night, _listed = contest(), new_member("Listed", has_joined=False)
    path, form = f"/tournaments/{night.id}/manage/", {"tool": "add", "add-name": "Listed"}
    assert "Listed" not in signed_in(organiser).get(path).text
    assert "No member has that name." in signed_in(organiser).post(path, form).text
    signed_in(new_member(is_owner=True)).post(path, form)
    assert [member.name for member in night.standings] == ["Listed"]
