from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from fairtable.lobby.actions.blocking import block
from fairtable.tournaments.actions import ending, entering, entrants
from fairtable.tournaments.actions.announcing import GameElsewhere
from fairtable.tournaments.models import Tournament, Trophy
from fairtable.tournaments.queries.seasons import season_standings
from fairtable.tournaments.seating.values import meetings
from tests.support.refusals import refused
from tests.support.results import set_rating
from tests.support.tournaments import news, people


def test_people_arrive_late_at_a_night_and_leave_early(contest, new_member):
    night = contest(5, rounds=3).start()
    late, early = new_member(), night.players[0]
    entering.join(late, night.id)
    entering.leave(early, night.id)
    night.play_round()
    assert night.seated() == {*night.players[1:], late}
    entering.join(early, night.id)
    night.play_to_the_end()
    assert {member: row.games for member, row in night.standings.items()} == dict.fromkeys(
        night.players, 3
    ) | {early: 2, late: 2}


def test_a_block_keeps_two_apart(contest):
    night = contest(8, rounds=4)
    block(night.players[5], night.players[0])
    night.start().play_to_the_end()
    pair = tuple(night.entry(night.players[at]).pk for at in (0, 5))
    assert pair not in meetings(card.seating for card in night.card.rounds)


def test_a_swiss_seats_winners_together_and_its_final_decides(contest):
    swiss = contest(8, format="swiss", table_size=2, rounds=2, final_table=True).start()
    swiss.play_round()
    assert all(len({swiss.points[each] for each in people(table)}) == 1 for table in swiss.tables)
    swiss.play_round()
    [final] = swiss.tables
    assert set(people(final)) == {member for member, total in swiss.points.items() if total == 4}
    swiss.type_result(final, [2, 1])
    assert swiss.state == "finished"
    assert list(swiss.standings)[:2] == people(final)[::-1]


def test_a_nights_byes_go_round_and_score_a_tables_average(contest):
    night = contest(3, table_size=2, rounds=3).start().play_to_the_end()
    assert {card.byes[0].entry.member for card in night.card.rounds} == set(night.players)
    assert night.points[night.players[0]] == 5.5


def test_a_computer_player_takes_the_place_of_a_bye_and_keeps_its_clocks(contest):
    night = contest(3, game="reversi", table_size=2, prefers_computers=True).start()
    [table] = [table for table in night.tables if len(people(table)) == 1]
    assert table.row.game.pace.control is not None
    assert [seat.name for seat in table.row.game.seats.all()] == [p.name for p in table.players]


def test_a_league_has_divisions_by_elo_and_a_schedule_in_advance(contest, organiser):
    league = contest(8, game="reversi", format="league", table_size=2, divisions=2)
    for at, player in enumerate(league.players):
        set_rating(player, "reversi", elo=1400 + 10 * at)
    entrants.set_division(organiser, league.id, league.entry(league.players[0]).pk, 1)
    league.start()
    planned = league.tournament.schedule
    assert [league.entry(player).division for player in league.players] == [1, 2, 2, 2, 2, 1, 1, 1]
    league.play_to_the_end()
    played = [card.seating for card in league.card.rounds]
    assert [s.tables for s in played] == [
        planned[1][n].tables + planned[2][n].tables for n in (1, 2, 3)
    ]
    assert Counter(meetings(played).values()) == {1: 12}
    assert Trophy.objects.get(member=league.players[1]).division == 2


def test_a_league_is_drawn_again_for_those_who_stay(contest, new_member):
    league = contest(6, format="league", table_size=2).start()
    with refused("entries_closed"):
        entering.join(new_member(), league.id)
    entering.leave(league.players[0], league.id)
    league.play_to_the_end()
    assert Counter(meetings(card.seating for card in league.card.rounds).values()) == {1: 11}


@pytest.mark.parametrize(
    ("players", "asked", "fields"),
    [
        (14, {}, [14, 8, 4]),
        (16, {"rounds": 2}, [16, 4]),
        (5, {"table_size": 2}, [5, 3, 2]),
        (8, {"game": GameElsewhere("Whist", needs_full_tables=True), "going_on": 1}, [8, 4]),
    ],
)
def test_each_tables_best_go_on_to_a_final(contest, players, asked, fields):
    cup = contest(players, format="knockout", **asked).start().play_to_the_end()
    assert [len(card.seating.players) for card in cup.card.rounds] == fields
    assert [member for member, row in cup.standings.items() if row.rank == 1] == [cup.players[0]]
    assert set(list(cup.standings)[: fields[-1]]) == cup.seated()


def test_a_drawn_knockout_game_goes_to_the_later_turn(contest):
    cup = contest(4, format="knockout", table_size=2).start()
    seconds = {people(table)[1] for table in cup.tables}
    for table in cup.tables:
        cup.type_result(table, [1, 1])
    cup.seat_real_tables()
    assert cup.seated() == seconds


def test_weekly_nights_add_up_to_a_season(contest, organiser, clock, client):
    starts_at = timezone.now() + timedelta(minutes=10)
    night = contest(4, rounds=1, starts_at=starts_at, weekly=True, season="Winter")
    clock.advance(minutes=10)
    night.play_to_the_end()
    night.id = night.tournament.following.id
    assert night.tournament.starts_at == starts_at + timedelta(weeks=1)
    for player in night.players[1:]:
        entering.join(player, night.id, by_program=True)
    clock.advance(weeks=1)
    night.play_to_the_end()
    season = night.tournament.season
    totals = {member: standing.points for member, standing in season_standings(season)}
    assert [totals[player] for player in night.players] == [4, 7, 4.5, 2]
    with refused("organisers_only"):
        ending.end_season(night.players[0], season)
    assert " won." not in client.get(season.get_absolute_url()).text
    for _click in range(2):
        ending.end_season(organiser, season)
    told = [text for text in news(night.players[2]) if "Winter" in text]
    assert told == ["The season Winter is over, and your place is 2 of 4."]
    assert f"{night.players[1].name} won." in client.get(season.get_absolute_url()).text
    assert season.trophies.get(rank=1).member == night.players[1]
    assert night.tournament.following.season is None


def test_teammates_are_kept_apart_at_a_night_and_add_up(contest):
    night = contest(8, table_size=2, rounds=2)
    for at, player in enumerate(night.players):
        entering.set_team(player, night.id, "AB"[at // 4])
    night.start().play_to_the_end()
    tables = [table for round in night.card.rounds for table in round.tables]
    assert all({player.entry.team for player in table.players} == {"A", "B"} for table in tables)
    assert [(team.name, team.points) for team in night.card.teams] == [("A", 16), ("B", 8)]


def test_a_bye_never_leads_a_club_night(contest):
    night = contest(3, table_size=2, rounds=1).start()
    sat_out = night.card.rounds[0].byes[0].entry.member
    assert night.points[sat_out] == 0
    night.play_round()
    assert (night.points[sat_out], night.standings[sat_out].rank) == (1.5, 2)
    Tournament.objects.update(rules_version=2)  # as the releases stored it
    assert night.points[sat_out] == 2
