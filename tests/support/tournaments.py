"""Tournaments for tests, run through the same actions as real ones."""

from django.utils import timezone
from icalendar import Calendar

from fairtable.lobby.actions import TableRequest
from fairtable.play import actions as play
from fairtable.play_log.results import Result
from fairtable.presence.models import Presence
from fairtable.tournaments.actions import announcing, entering, organising, results
from fairtable.tournaments.actions.announcing import GameElsewhere, TournamentRequest
from fairtable.tournaments.models import Tournament
from fairtable.tournaments.queries.finding import current_round
from fairtable.tournaments.queries.scorecard import Scorecard
from fairtable.wiring import schedule
from tests.support.jobs import run_jobs

ELSEWHERE = GameElsewhere("Carcassonne")


class Contest:
    """`game` is a key, a `TableRequest` or `ELSEWHERE`."""

    def __init__(self, organiser, players=(), game=ELSEWHERE, by_program=True, **asked):
        self.organiser, self.players = organiser, list(players)
        game = TableRequest(game, 0) if isinstance(game, str) else game
        usual = {"name": "Thursday", "format": "night", "table_size": 4, "break_seconds": 0}
        request = TournamentRequest(game=game, **usual | asked)
        self.id = announcing.announce(organiser, request).id
        for player in self.players:
            entering.join(player, self.id, by_program=by_program)

    @property
    def tournament(self):
        return Tournament.objects.get(id=self.id)

    @property
    def state(self):
        return self.tournament.state

    @property
    def card(self):
        return Scorecard(self.tournament)

    @property
    def tables(self):
        """Of the latest round."""
        return self.card.rounds[-1].tables

    @property
    def standings(self):
        card = self.card
        return {
            card.entries[standing.player].member: standing
            for ranked in card.standings.values()
            for standing in ranked
        }

    @property
    def points(self):
        return {member: standing.points for member, standing in self.standings.items()}

    def entry(self, member):
        return member.tournament_entries.get(tournament=self.id)

    def seated(self):
        """Everyone in the latest round."""
        return {player.entry.member for player in self.card.rounds[-1].players if player.entry}

    def start(self):
        organising.start(self.organiser, self.id)
        return self

    def type_result(self, table, ranks=None, scores=None, reason=""):
        """By turn. With neither ranks nor scores, whoever entered earlier does better."""
        nothing = [None] * len(table.players)
        if ranks is None and scores is None:
            ranks = [player.entry.pk for player in table.players]
        typed = {
            player.place.pk: None if rank == 0 else Result(rank, score)
            for player, rank, score in zip(
                table.players, ranks or nothing, scores or nothing, strict=True
            )
        }
        results.type_result(self.organiser, self.id, table.row.pk, typed, reason)

    def play_round(self):
        """Whoever entered earlier does better. On this site, the others leave, the latest first."""
        for table in self.tables:
            if table.is_over:
                continue
            if table.row.game_id is None:
                self.type_result(table)
                continue
            here = (p.entry for p in table.players if p.entry and not p.place.is_absent)
            entries = sorted(here, key=lambda entry: -entry.pk)
            for entry in entries[:-1]:
                play.leave(entry.member, table.row.game_id)
        catch_up()
        if not self.tournament.break_seconds:
            self.seat_real_tables()

    def seat_real_tables(self):
        """The organiser's button, if the next round waits for it."""
        tournament = self.tournament
        is_waiting = tournament.state == "running" and not tournament.next_round_at
        if is_waiting and not current_round(tournament):
            organising.seat_now(self.organiser, self.id, tournament.seated_rounds.count() + 1)

    def play_to_the_end(self):
        while self.state == "running":
            self.play_round()
        return self


def catch_up():
    """What a server does by itself within a second."""
    schedule.run("sweep")
    run_jobs()


def people(table):
    return [player.entry.member for player in table.players if player.entry]


def at_the_keyboard(*members):
    now = timezone.now()
    for member in members:
        Presence.objects.update_or_create(member=member, defaults={"seen_at": now, "acted_at": now})


def news(member):
    return [notification.text for notification in member.notifications.order_by("id")]


def events_in(calendar):
    return Calendar.from_ical(calendar).walk("VEVENT")
