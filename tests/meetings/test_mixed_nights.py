import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from fairtable.meetings.actions import announcing, replying
from fairtable.pages.own_data.actions import delete_account
from fairtable.play import actions as play
from fairtable.play_log.models import Play
from fairtable.play_log.results import Result
from fairtable.tournaments.actions import entering, mixing, organising, results
from fairtable.tournaments.models import Tournament
from fairtable.tournaments.queries.mixed import Floor
from fairtable.tournaments.queries.scorecard import Scorecard
from fairtable.tournaments.queries.seasons import season_standings
from tests.support.refusals import refused
from tests.support.results import signed_in
from tests.support.tournaments import catch_up, news, people


class Night:
    def __init__(self, organiser, meeting):
        self.organiser, self.id = organiser, announcing.open_rounds(organiser, meeting.id).id

    @property
    def floor(self):
        return Floor(Scorecard(Tournament.objects.get(id=self.id)))

    def gather(self, game, players, by_program=True):
        offered = mixing.offer(self.organiser, self.id, game)
        for player in players:
            mixing.mark(player, self.id, [offered.pk], by_program=by_program)

    def seat(self):
        mixing.publish(self.organiser, self.id, mixing.propose(self.organiser, self.id).pk)
        return {table.played.game_name: table for table in self.floor.in_play}

    def type(self, member, table, reason=""):
        """Whoever joined the site earlier does better."""
        typed = {p.place.pk: Result(score=-p.entry.member_id) for p in table.players}
        results.type_result(member, self.id, table.row.pk, typed, reason)


@pytest.fixture
def night(organiser, announce):
    return Night(organiser, announce(0, season="Winter"))


@pytest.fixture
def members(new_member):
    return [new_member() for _ in range(5)]


def test_a_table_that_ends_early_is_seated_again_and_all_games_give_like_points(night, members):
    night.gather("reversi", members[:2])
    night.gather(mixing.Box("Azul"), members[2:])
    tables = night.seat()
    assert news(members[2])[-1] == "Games: You play Azul at table 1."
    with refused("organisers_only"):
        night.type(members[0], tables["Azul"])
    night.type(members[4], tables["Azul"])
    with refused("organisers_only"):
        night.type(members[4], tables["Azul"], reason="I did better")
    again = night.seat()
    assert (again["Reversi"].row, set(people(again["Azul"]))) == (
        tables["Reversi"].row,
        set(members[2:]),
    )
    with refused("still_playing"):
        mixing.end(night.organiser, night.id)

    play.leave(members[1], tables["Reversi"].row.game_id)
    catch_up()
    night.type(night.organiser, again["Azul"])
    mixing.end(night.organiser, night.id)
    season = dict(season_standings(night.floor.card.tournament.season))
    assert [season[each].points for each in members] == [4, 1, 8, 5, 2]
    assert [each.title.name for each in Play.objects.all()] == ["Azul", "Azul"]
    assert members[2].trophies.get().rank == 1


def test_the_organiser_moves_anyone_but_cannot_start_a_table_that_cannot_be_played(night, members):
    night.gather(mixing.Box("Azul", 3, 5), members)
    hearts = mixing.offer(night.organiser, night.id, "hearts")
    proposal, entries = mixing.propose(night.organiser, night.id), night.floor.free
    assert "Azul" not in str(Client().get(f"/api/tournaments/{night.id}").json()["rounds"])
    mixing.move(night.organiser, night.id, proposal.pk, entries[0].pk, game_id=hearts.pk)
    new = proposal.tables.get(choice=hearts)
    for entry in entries[1:3]:
        mixing.move(night.organiser, night.id, proposal.pk, entry.pk, table_id=new.pk)
    with refused("bad_seating"):
        mixing.publish(night.organiser, night.id, proposal.pk)
    with refused("moved_on"):
        organising.publish_seating(night.organiser, night.id, proposal.pk)
    mixing.move(
        night.organiser, night.id, proposal.pk, entries[2].pk, table_id=proposal.tables.first().pk
    )
    assert "Did not mark it" in signed_in(night.organiser).get(f"/tournaments/{night.id}/").text
    mixing.publish(night.organiser, night.id, proposal.pk)
    new.refresh_from_db()
    assert [seat.member for seat in new.game.seats.order_by("number")] == [*members[:2], None, None]
    with refused("moved_on"):
        mixing.publish(night.organiser, night.id, proposal.pk)


def test_a_proposal_does_not_start_with_someone_who_has_gone(night, members):
    night.gather(mixing.Box("Azul", 2, 5), members)
    proposal = mixing.propose(night.organiser, night.id)
    entering.leave(members[0], night.id)
    delete_account(members[1])
    with refused("bad_seating"):
        mixing.publish(night.organiser, night.id, proposal.pk)
    assert set(people(night.seat()["Azul"])) == set(members[2:])


def test_a_game_on_the_site_waits_for_its_players_and_a_forgotten_night_ends(night, members, clock):
    night.gather("reversi", members[:1], by_program=False)
    assert night.seat()["Reversi"].row.state == "waiting"
    assert "I am ready" in signed_in(members[0]).get("/lobby/calls/").text
    clock.advance(seconds=125)
    assert (night.floor.in_play, night.floor.free, members[0].seats.count()) == ([], [], 0)
    clock.advance(days=2, minutes=1)
    assert night.floor.card.tournament.state == "finished"


def test_a_match_against_another_club(organiser, announce, members):
    meeting, home = announce(0, season="Winter"), members[:2]
    for member, visitor in zip(home, ("Wren", "Yann"), strict=True):
        replying.answer(member, meeting.id, None, "yes")
        replying.bring(member, meeting.id, [visitor], ["Go"])
    night = Night(organiser, meeting)
    assert [(game.game_name, game.copies) for game in night.floor.games] == [("Go", 2)]
    night.gather(mixing.Box("go", 2, 2, copies=2), home)
    for member, spelling in zip(home, ("Home", "HOME"), strict=True):
        entering.set_team(member, night.id, spelling)
    for entry in night.floor.card.entries.values():
        if entry.member.is_guest:
            mixing.mark_for(organiser, night.id, entry.pk, [])
            entering.set_team(organiser, night.id, "Away", entry.pk)
    night.seat()
    for table in night.floor.in_play:
        assert {player.entry.team for player in table.players} == {"Home", "Away"}
        night.type(organiser, table)
    with refused("organisers_only"):
        entering.set_team(home[0], night.id, "Away")
    shown = Client().get(f"/api/tournaments/{night.id}").json()["teams"]
    assert [(team["name"], team["rank"], team["points"]) for team in shown] == [
        ("Home", 1, 8),
        ("Away", 2, 2),
    ]
    assert {who for who, _each in season_standings(night.floor.card.tournament.season)} == set(home)
    assert {each.guest for play in Play.objects.all() for each in play.players.all()} == {
        "",
        "Wren",
        "Yann",
    }


def test_programs_run_a_night_and_its_page_takes_no_more_queries_as_it_grows(night, new_member):
    def post(member, path, **body):
        answer = signed_in(member).post(
            f"/api/tournaments/{night.id}/{path}", body, "application/json"
        )
        assert answer.status_code == 200, answer.text
        return answer.json()

    box = post(night.organiser, "games", game={"name": "Go", "most": 2, "copies": 9})["id"]
    counts = []
    for _seating in range(2):
        for _player in range(4):
            post(player := new_member(), "join", team="Home")
            post(player, "marks", games=[box])
        post(night.organiser, "seat")
        night.type(night.organiser, night.floor.in_play[0])
        browser = signed_in(night.organiser)
        with CaptureQueriesContext(connection) as queries:
            assert browser.get(f"/tournaments/{night.id}/").status_code == 200
        counts.append(len(queries))
    assert counts[0] >= counts[1]
