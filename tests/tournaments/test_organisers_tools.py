from datetime import timedelta

from django.test import Client

from fairtable.lobby.actions import TableRequest
from fairtable.play import actions
from fairtable.play import queries as play
from fairtable.tournaments.actions import entering, entrants, members, organising
from tests.support.refusals import refused
from tests.support.results import signed_in
from tests.support.tournaments import Contest, catch_up, news, people


def test_an_appointed_organiser_runs_their_own_tournaments_only(contest, new_member):
    owner, keen = new_member(is_owner=True), new_member()
    with refused("organisers_only"):
        Contest(keen)
    members.set_organiser(owner, keen, True)
    own = Contest(keen, [new_member(), new_member()])
    with refused("organisers_only"):
        organising.start(keen, contest(2).id)
    organising.start(keen, own.id)
    members.set_organiser(owner, keen, False)
    with refused("organisers_only"):
        organising.cancel(keen, own.id, "")


def test_the_organiser_sees_a_seating_first_and_swaps_two(contest, organiser, clock):
    night = contest(8, game="acquire", previews_seating=True).start()
    assert Client().get(f"/api/tournaments/{night.id}").json()["rounds"] == []
    proposed = night.card.proposed
    one, other = (table.players[0] for table in proposed.tables)
    organising.swap(organiser, night.id, one.place.pk, other.place.pk)
    organising.publish_seating(organiser, night.id, proposed.row.pk)
    assert [table.row.game.seats.first().name for table in night.tables] == [other.name, one.name]
    with refused("moved_on"):
        organising.publish_seating(organiser, night.id, proposed.row.pk)

    night.play_round()
    assert night.card.proposed
    clock.advance(minutes=10)
    assert len(night.card.rounds) == 2


def test_the_organiser_writes_to_all_tables_without_a_seat(contest, organiser):
    night = contest(8, game="acquire").start()
    organising.write_to_all(organiser, night.id, "Pizza at nine")
    assert [table.row.game.chat_lines.get().text for table in night.tables] == ["Pizza at nine"] * 2
    assert news(night.players[0])[-1] == "Thursday: organiser writes: Pizza at nine"
    assert "Pizza" not in Client().get("/chat/lobby/lines/").text


def test_added_time_reaches_the_limit_and_every_clock_and_outlasts_a_move(
    contest, organiser, clock
):
    night = contest(2, game="reversi", table_size=2, round_seconds=600).start()
    limit, table = night.card.rounds[0].row.ends_at, night.tables[0]
    organising.add_time(organiser, night.id, 20)
    assert night.card.rounds[0].row.ends_at == limit + timedelta(minutes=20)
    clock.advance(minutes=15)
    first = people(table)[0]
    view = play.view_for(first, table.row.game_id, with_moves=True)
    assert not view["seats"][0]["expellable"]
    actions.move(first, table.row.game_id, 0, view["moves"][0])
    seats = play.view_for(None, table.row.game_id, with_moves=False)["seats"]
    assert [seat["clock_ms"] // 1000 for seat in seats] == [240 + 300 + 45, 240 + 1200]


def test_added_time_goes_to_the_reserve_of_a_turn_based_game(contest, organiser, clock):
    night = contest(2, game=TableRequest("reversi", 0, "day"), table_size=2).start()
    organising.add_time(organiser, night.id, 24 * 60)
    seats = play.view_for(None, night.tables[0].row.game_id, with_moves=False)["seats"]
    assert {seat["reserve_ms"] for seat in seats} == {4 * 86_400_000}


def test_a_game_is_scored_as_it_stands_once(contest, organiser):
    night = contest(3, game="acquire", rounds=1).start()
    [table] = night.tables
    with refused("still_playing"):
        night.type_result(table)
    organising.score_as_it_stands(organiser, night.id, table.row.pk)
    assert set(night.points.values()) == {2.5}
    with refused("finished"):
        organising.score_as_it_stands(organiser, night.id, table.row.pk)


def test_a_correction_needs_a_reason_which_shows_and_moves_the_trophy(contest):
    night = contest(3, rounds=1).start()
    [table] = night.tables
    with refused("bad_result"):
        night.type_result(table, scores=[10, None, 30])
    night.type_result(table, scores=[30, 20, 10])
    with refused("bad_reason"):
        night.type_result(table, scores=[3, 20, 10])
    night.type_result(table, scores=[3, 20, 10], reason="Typed 30 for <3>")
    assert night.tournament.trophies.get(rank=1).member == people(table)[1]
    assert "Typed 30 for &lt;3&gt;" in Client().get(f"/tournaments/{night.id}/").text


def test_a_substitute_takes_over_a_leagues_schedule(contest, organiser, new_member):
    league, substitute = contest(4, game="reversi", format="league", table_size=2), new_member()
    league.start()
    old, planned = league.entry(league.players[0]), league.tournament.schedule[1]
    entrants.replace(organiser, league.id, old.pk, substitute)
    league.play_round()
    expected = planned[2].with_substitute(old.pk, league.entry(substitute).pk)
    assert league.card.rounds[1].seating == expected
    assert league.points[old.member] == 2
    with refused("entries_closed"):
        entering.join(old.member, league.id)


def test_a_substitute_takes_over_a_place_in_a_knockout(contest, organiser, new_member):
    cup, substitute = contest(4, format="knockout", table_size=2, break_seconds=60), new_member()
    cup.start().play_round()
    entrants.replace(organiser, cup.id, cup.entry(cup.players[0]).pk, substitute)
    organising.seat_now(organiser, cup.id, 2)
    assert substitute in cup.seated()
    assert cup.players[0] not in cup.seated()
    with refused("moved_on"):
        organising.seat_now(organiser, cup.id, 2)


def test_a_withdrawn_player_cannot_come_back_by_themselves(contest, organiser):
    night = contest(3)
    entrants.withdraw(organiser, night.id, night.entry(night.players[0]).pk)
    with refused("entries_closed"):
        entering.join(night.players[0], night.id)
    assert night.start().seated() == set(night.players[1:])


def test_a_night_ends_early(contest, organiser):
    night = contest(4, rounds=5, break_seconds=60).start()
    night.play_round()
    organising.set_rounds(organiser, night.id, 1)
    assert night.state == "finished"


def test_a_cancelled_tournament_seats_nobody_and_has_no_winner(contest, organiser):
    night = contest(4, game="acquire").start()
    organising.cancel(organiser, night.id, "Snow")
    night.play_round()
    catch_up()
    assert (night.state, len(night.card.rounds)) == ("cancelled", 1)
    assert not night.tournament.trophies.exists()


def test_an_organiser_of_nine_for_hearts_is_offered_computers_in_place_of_a_bye(contest, organiser):
    night, offer = contest(9, game="hearts", by_program=False), "With 9 players, someone sits out"
    client, url = signed_in(organiser), night.tournament.get_absolute_url()
    assert offer in client.get(url).text
    assert offer not in client.post(f"{url}computers/", follow=True).text
    assert [len(people(table)) for table in night.start().tables] == [3, 3, 3]
