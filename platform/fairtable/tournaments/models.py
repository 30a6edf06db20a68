"""A tournament, its entries and its rounds, and what members have beyond any one of them."""

import secrets
from datetime import datetime
from typing import Any, Self

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from fairtable.lobby.actions import TableRequest
from fairtable.play_log.limits import LONGEST_NAME as LONGEST_TEAM
from fairtable.play_log.models import Play
from fairtable.tables.models import ID_LENGTH, Table, new_table_id
from fairtable.tables.speeds import Speed
from fairtable.talk.chat.models import Line, Room
from fairtable.tournaments import weekly
from fairtable.tournaments.limits import CHECK_IN_OPENS, LONGEST_NAME
from fairtable.tournaments.scoring import Scoring
from fairtable.tournaments.seating.values import Schedule, TableSizes
from games.messages import GameName, Voice, from_json
from games.tools.registry import GAMES

MEMBER = settings.AUTH_USER_MODEL
_TRANSLATED_NAMES = {g.about.name for g in GAMES.values() if isinstance(g.about.name, GameName)}
# A tournament that is over keeps the standings that it ended with. Under version 1, whoever missed
# a final kept their rank, and a cancelled tournament gave its season nothing. Until version 3, a
# club night's bye was a win.
RULES_VERSION = 3


class Format(models.TextChoices):
    NIGHT = "night", _("Club night")
    SWISS = "swiss", _("Swiss")
    LEAGUE = "league", _("League")
    KNOCKOUT = "knockout", _("Knockout")
    MIXED = "mixed", _("Mixed night")  # a meeting's rounds, with several games


class State(models.TextChoices):
    OPEN = "open", _("Open for entries")
    RUNNING = "running", _("Under way")
    FINISHED = "finished", pgettext_lazy("a tournament", "Finished")
    CANCELLED = "cancelled", pgettext_lazy("a tournament", "Cancelled")


def new_seed() -> str:
    return secrets.token_hex(16)


class Season(models.Model):
    """Tournaments whose points add up."""

    name = models.CharField(max_length=LONGEST_NAME)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_running_season_a_name", fields=["name"], condition=Q(ended_at=None)
            )
        ]

    def get_absolute_url(self) -> str:
        return f"/seasons/{self.pk}/"


class PlayedGame(models.Model):
    """A game, and the terms on which a tournament's tables play it."""

    game_name = models.CharField(max_length=LONGEST_NAME)
    terms = models.JSONField(null=True)  # a TableRequest; none for a game played elsewhere
    is_turn_based = models.BooleanField(default=False)
    more_is_better = models.BooleanField(default=True)  # of the game's scores
    margin_matters = models.BooleanField(default=True)  # see games.contract.About
    sides = models.PositiveSmallIntegerField(default=0)  # of two partners each
    table_size = models.PositiveSmallIntegerField()
    least_table_size = models.PositiveSmallIntegerField()
    prefers_computers = models.BooleanField(default=False)  # to byes

    class Meta:
        abstract = True

    @classmethod
    def from_db(cls, *row: Any) -> Self:
        """The name of one of the site's games is shown in the reader's language."""
        played = super().from_db(*row)
        if vars(played).get("terms") and vars(played).get("game_name") in _TRANSLATED_NAMES:
            played.game_name = GameName(played.game_name)
        return played

    @property
    def table_request(self) -> TableRequest:
        return msgspec.convert(self.terms, TableRequest)

    @property
    def game_key(self) -> str | None:
        return self.terms["game"] if self.terms else None

    @property
    def speed(self) -> Speed:
        terms = self.table_request
        return Speed.CUSTOM if terms.clock or terms.pace else Speed(terms.speed)

    @property
    def sizes(self) -> TableSizes:
        return TableSizes(self.least_table_size, self.table_size, self.prefers_computers)

    @property
    def is_elsewhere(self) -> bool:
        return self.terms is None

    @property
    def is_live(self) -> bool:
        return not (self.is_elsewhere or self.is_turn_based)

    def side_of(self, turn: int) -> int:
        """With no partners, each player is a side."""
        return turn % self.sides if self.sides else turn


class Plan(PlayedGame):
    """What an organiser chooses, but for the day and the season. A weekly night hands it on."""

    name = models.CharField(max_length=LONGEST_NAME)
    description = models.TextField(blank=True)
    organiser = models.ForeignKey(MEMBER, models.PROTECT, related_name="+")

    format = models.CharField(max_length=10, choices=Format)
    rounds = models.PositiveSmallIntegerField(null=True)  # none: as many as the format needs
    has_final = models.BooleanField(default=False)
    divisions = models.PositiveSmallIntegerField(default=1)
    going_on = models.PositiveSmallIntegerField(null=True)  # from each table of a knockout
    points = models.JSONField()  # by place, at a full table. Partners share one place.
    best_results = models.PositiveSmallIntegerField(null=True)
    most_entrants = models.PositiveSmallIntegerField(null=True)
    previews_seating = models.BooleanField(default=False)

    break_seconds = models.PositiveIntegerField(default=0)
    round_seconds = models.PositiveIntegerField(null=True)
    # A weekly night comes again each week. Any other weekly tournament has one round a week.
    weekly_from = models.DateTimeField(null=True)
    time_zone = models.CharField(max_length=64, default="UTC")  # whose hour the weeks keep

    class Meta:
        abstract = True

    @property
    def plan(self) -> dict[str, Any]:
        return {field.attname: getattr(self, field.attname) for field in Plan._meta.fields}


class Tournament(Plan):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_table_id)
    season = models.ForeignKey(Season, models.PROTECT, null=True, related_name="tournaments")
    room = models.OneToOneField(Room, models.PROTECT, related_name="+")
    starts_at = models.DateTimeField(null=True)  # none: when the organiser says
    moved_from = models.DateTimeField(null=True)  # its usual time, if this week alone was moved
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="following")

    until_all_met = models.BooleanField(default=False)  # a league's first draw sets its rounds
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    seed = models.CharField(max_length=32, default=new_seed)  # secret: it gives away blocks
    stored_schedule = models.JSONField(default=dict)
    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    ranks_told = models.JSONField(default=dict)  # by entry, once it is over
    # None while a round is under way, and while real tables wait for the organiser.
    next_round_at = models.DateTimeField(null=True)
    is_reminded = models.BooleanField(default=False)  # of that round
    announcement = models.ForeignKey(Line, models.SET_NULL, null=True, related_name="+")
    deadline = models.DateTimeField(null=True, db_index=True)  # when the sweep must next look
    edition = models.PositiveIntegerField(default=0)  # tells calendars that its events changed
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(name="tournament_listing", fields=["state", "-ended_at"])]

    def get_absolute_url(self) -> str:
        return f"/tournaments/{self.id}/"

    @property
    def schedule(self) -> Schedule:
        schedule: Schedule = msgspec.convert(self.stored_schedule, Schedule, str_keys=True)
        return schedule

    @schedule.setter
    def schedule(self, schedule: Schedule) -> None:
        self.stored_schedule = msgspec.to_builtins(schedule, str_keys=True)

    @property
    def scoring(self) -> Scoring:
        counts_share = self.more_is_better and self.margin_matters
        is_cancelled = self.state == State.CANCELLED
        return Scoring(tuple(self.points), counts_share, self.bye_is_a_win, is_cancelled)

    @property
    def is_mixed(self) -> bool:
        """Its own game is then blank, each table has one, and several rounds may be in play."""
        return self.format == Format.MIXED

    @property
    def fewest_players(self) -> int:
        return 2 if self.prefers_computers else self.least_table_size

    @property
    def bye_is_a_win(self) -> bool:
        return self.format != Format.NIGHT or self.rules_version < 3

    @property
    def is_over(self) -> bool:
        return self.state in (State.FINISHED, State.CANCELLED)

    @property
    def repeats_weekly(self) -> bool:
        return self.weekly_from is not None and self.format == Format.NIGHT

    @property
    def has_a_round_a_week(self) -> bool:
        return self.weekly_from is not None and self.format != Format.NIGHT

    @property
    def week_at(self) -> datetime | None:
        """The time in a weekly series that this night stands for."""
        return self.moved_from or self.starts_at

    @property
    def next_week_at(self) -> datetime:
        """When the night after this one is, for a night that repeats weekly."""
        assert self.week_at
        assert self.weekly_from
        after = max(self.week_at, timezone.now())
        return weekly.next_after(after, self.weekly_from, self.time_zone)

    @property
    def seats_whoever_is_here(self) -> bool:
        """So people can arrive late, and miss a round."""
        return self.format in (Format.NIGHT, Format.SWISS, Format.MIXED)

    @property
    def can_change_partners(self) -> bool:
        is_open = self.state == State.OPEN or (self.seats_whoever_is_here and not self.is_over)
        return bool(self.sides) and is_open

    @property
    def has_check_in(self) -> bool:
        return self.is_live or (self.is_elsewhere and self.format in (Format.NIGHT, Format.MIXED))

    @property
    def check_in_opens_at(self) -> datetime | None:
        """None when whoever enters now is checked in at once."""
        if self.has_check_in and self.next_round_at:
            opens_at = self.next_round_at - CHECK_IN_OPENS
            return opens_at if opens_at > timezone.now() else None
        return None


class NightGame(PlayedGame):
    """One of a mixed night's games."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="games")
    usual_table_size = models.PositiveSmallIntegerField()
    copies = models.PositiveSmallIntegerField(null=True)  # of a box
    is_offered = models.BooleanField(default=True)

    class Meta:
        ordering = ["game_name", "id"]

    @property
    def fewest_people(self) -> int:
        """Computer players fill a table on this site."""
        return self.least_table_size if self.is_elsewhere else 1


class Entry(models.Model):
    class Status(models.TextChoices):
        ENTERED = "entered"
        WAITING = "waiting"  # for a place, in the order of `entered_at`
        WITHDRAWN = "withdrawn"

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entries", db_index=False
    )
    member = models.ForeignKey(MEMBER, models.PROTECT, related_name="tournament_entries")
    status = models.CharField(max_length=10, choices=Status, default=Status.ENTERED)
    entered_at = models.DateTimeField(default=timezone.now)
    is_checked_in = models.BooleanField(default=False)
    # The organiser entered or checked them in. Only their own word can start a clock on them.
    needs_to_confirm = models.BooleanField(default=False)
    is_program = models.BooleanField(default=False)  # and so always ready
    is_barred = models.BooleanField(default=False)  # the organiser withdrew them
    division = models.PositiveSmallIntegerField(null=True)
    replaced_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # Whom they want as their partner. Two who name each other are a pair.
    partner = models.ForeignKey(MEMBER, models.PROTECT, null=True, related_name="+")
    marks = models.JSONField(default=list)  # the ids of the night's games that they would play
    team = models.CharField(max_length=LONGEST_TEAM, blank=True, default="")

    class Meta:
        ordering = ["entered_at", "id"]
        constraints = [
            models.UniqueConstraint(name="one_entry_a_member", fields=["tournament", "member"])
        ]

    @property
    def can_play(self) -> bool:
        """A suspended member keeps their entry, and is seated again if the suspension ends."""
        is_away = self.member.is_suspended or self.member.deleted_at
        return self.status == self.Status.ENTERED and not is_away


class Round(models.Model):
    class State(models.TextChoices):
        PROPOSED = "proposed"  # only the organiser sees it
        PLAYING = "playing"
        OVER = "over"

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="seated_rounds", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.PROPOSED)
    is_final = models.BooleanField(default=False)
    begins_at = models.DateTimeField()  # at the latest, while it is proposed
    ready_by = models.DateTimeField(null=True)  # while a live table waits for someone
    ends_at = models.DateTimeField(null=True)  # its time limit
    downtime_counted = models.PositiveBigIntegerField(default=0)  # see play.downtime
    drawn_from = models.CharField(max_length=64, blank=True)  # a digest of a Swiss's points
    went_on = models.JSONField(null=True)  # the entries that know they are through, in a knockout

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="seated_once", fields=["tournament", "number"])]


class RoundTable(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        OVER = "over"

    round = models.ForeignKey(Round, models.CASCADE, related_name="tables", db_index=False)
    number = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    choice = models.ForeignKey(  # its game, at a mixed night
        NightGame, models.RESTRICT, null=True, related_name="tables"
    )
    # None before its start, for a game played elsewhere, and when too few came.
    game = models.OneToOneField(Table, models.PROTECT, null=True, related_name="round_table")
    play = models.OneToOneField(Play, models.SET_NULL, null=True, related_name="+")  # if elsewhere

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_table_a_number", fields=["round", "number"])
        ]


class Place(models.Model):
    """Where a player is in one round, and how they did."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="places", db_index=False)
    table = models.ForeignKey(  # none for a bye
        RoundTable, models.CASCADE, null=True, related_name="places"
    )
    entry = models.ForeignKey(  # none for a computer player
        Entry, models.RESTRICT, null=True, related_name="places"
    )
    turn = models.PositiveSmallIntegerField(default=0)  # once the game starts, its seat's number
    is_ready = models.BooleanField(default=False)  # the player said so
    is_warned = models.BooleanField(default=False)  # of someone here whom they have blocked
    is_absent = models.BooleanField(default=False)
    has_left = models.BooleanField(default=False)
    rank = models.PositiveSmallIntegerField(null=True)
    score = models.FloatField(null=True)

    class Meta:
        ordering = ["is_absent", "turn", "id"]
        constraints = [models.UniqueConstraint(name="one_place_a_round", fields=["round", "entry"])]


class Note(models.Model):
    """A decision about a tournament, which everyone can read."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="notes")
    author = models.ForeignKey(MEMBER, models.PROTECT, null=True, related_name="+")  # or the site
    message = models.JSONField()  # see games.messages
    # The message's Player(0) and Player(1), so that a deleted account leaves no name here.
    subject = models.ForeignKey(MEMBER, models.PROTECT, null=True, related_name="+")
    successor = models.ForeignKey(MEMBER, models.PROTECT, null=True, related_name="+")
    table = models.ForeignKey(  # whose result it corrects
        RoundTable, models.CASCADE, null=True, related_name="+"
    )
    reason = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    @property
    def text(self) -> str:
        names = [member.name for member in (self.subject, self.successor) if member]
        voice = Voice(names.__getitem__, gettext=translation.gettext, ngettext=translation.ngettext)
        return voice.speak(from_json(self.message))


class Organiser(models.Model):
    """The owner lets this member make tournaments. Moderators need no such row."""

    member = models.OneToOneField(MEMBER, models.CASCADE, primary_key=True, related_name="+")


class Trophy(models.Model):
    member = models.ForeignKey(MEMBER, models.CASCADE, related_name="trophies")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="trophies")
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="trophies")
    division = models.PositiveSmallIntegerField(null=True)
    rank = models.PositiveSmallIntegerField()
    won_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_trophy_a_tournament", fields=["member", "tournament"]
            ),
            models.UniqueConstraint(name="one_trophy_a_season", fields=["member", "season"]),
        ]

    @property
    def won_in(self) -> Tournament | Season | None:
        return self.tournament or self.season


def new_calendar_secret() -> str:
    return secrets.token_urlsafe(24)


class CalendarKey(models.Model):
    """Opens a member's calendar feed and nothing else, so it is kept readable, to show again."""

    member = models.OneToOneField(MEMBER, models.CASCADE, primary_key=True, related_name="+")
    secret = models.CharField(max_length=32, unique=True, default=new_calendar_secret)
