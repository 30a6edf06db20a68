"""What is stored of a game. Its position is not: the seed and the moves give it."""

import secrets
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from math import inf

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from fairtable.foundation.refused import Refused
from fairtable.tables.speeds import Pace, Speed, TimeControl, TurnLimits
from games.abilities import abilities_of
from games.contract import About, AnyGame
from games.messages import say
from games.options import Value, complete
from games.tools import registry
from games.venue import Venue

ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
ID_LENGTH = 12
MOST_STAND_IN_TURNS = 3  # with more, a player who returns ranks below all who stayed


def new_table_id() -> str:
    """Unguessable, because knowing a private table's link is the invitation."""
    return "".join(secrets.choice(ID_LETTERS) for _letter in range(ID_LENGTH))


def is_table_id(text: str) -> bool:
    """Whether it is worth looking for. A database would choke on some other texts."""
    return set(text) <= set(ID_LETTERS)


def table_url(table_id: str) -> str:
    return f"/tables/{table_id}/"


def computer_name(number: int) -> str:
    return gettext("Computer %(number)s") % {"number": number}


class TableState(models.TextChoices):
    OPEN = "open", _("Open")
    PLAYING = "playing", _("In progress")
    FINISHED = "finished", _("Finished")
    ABANDONED = "abandoned", _("Abandoned")


class Ending(models.TextChoices):
    PLAYED_OUT = "played_out", _("The game was played to its end.")
    CONCEDED = "conceded", _("A player conceded.")
    LAST_PLAYER = "last_player", _("Only one player was left.")
    STOPPED = "stopped", _("The tournament stopped the game, and scored it as it stood.")
    DESERTED = "deserted", _("Everyone left.")
    AGREED = "agreed", _("The players agreed to abandon the game.")
    STALLED = "stalled", _("Nobody moved for too long.")
    NEVER_STARTED = "never_started", _("The table closed before the game began.")


_ENDINGS_OF_SIDES = {
    Ending.CONCEDED.value: _("A side conceded."),
    Ending.LAST_PLAYER.value: _("Only one side was left."),
}


class Closure(models.TextChoices):
    """Why a table closed before its game began."""

    DESERTED = "deserted", _("Everyone left before the game began.")
    WITHDRAWN = "withdrawn", _("The site's owner has withdrawn this game.")
    EXPIRED = "expired", _("The table waited for weeks, and never filled.")


class Departure(models.TextChoices):
    """How a seat became a zombie."""

    LEFT = "left", _("Left")
    EXCUSED = "excused", _("Left with no penalty")
    EXPELLED = "expelled", _("Expelled")
    REMOVED = "removed", _("Could no longer play")


WALKED_OUT = (Departure.LEFT, Departure.EXPELLED)  # the departures that cost Elo and reputation


class Origin(models.TextChoices):
    """How a table came to be."""

    LOBBY = "lobby"
    PLAY_NOW = "play_now"
    REMATCH = "rematch"
    TOURNAMENT = "tournament"
    CHALLENGE = "challenge"  # the day's, whose tables all have one seed
    RETRY = "retry"  # from a position of a finished game, whose deal its player has seen


class Driver(models.TextChoices):
    """Who makes a seat's moves. That is another question than whether its player has departed."""

    PERSON = "person"
    NEUTRAL = "neutral"  # the game's neutral moves, which favour nobody
    COMPUTER = "computer"


class CannotBePlayed(Refused):
    def __init__(self) -> None:
        message = _(
            "This game cannot be opened, because its rules are missing or have failed. "
            "Nothing is lost, and it waits until the site's owner has mended the game."
        )
        super().__init__("game_unavailable", message)


class Table(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_table_id)
    game = models.CharField(max_length=30)
    rules_version = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=10, choices=TableState, default=TableState.OPEN)
    ending = models.CharField(max_length=15, choices=Ending, blank=True)
    closure = models.CharField(max_length=10, choices=Closure, default=Closure.DESERTED)
    administrator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )

    options = models.JSONField(default=dict)  # one that is missing has the game's own default
    venue = models.JSONField(null=True)  # for a game that asks for one: see games.venue
    most_seats = models.PositiveSmallIntegerField()
    speed = models.CharField(max_length=10, choices=Speed)
    clock = models.JSONField(null=True)  # the fields of a TimeControl
    turn_seconds = models.PositiveIntegerField(null=True)  # set, in place of `clock`, if turn-based
    reserve_seconds = models.PositiveIntegerField(default=0)
    has_lone_player = models.BooleanField(default=False)  # one person began it, with computers
    rated = models.BooleanField()  # as asked for; a computer player still makes a game unrated
    has_stand_ins = models.BooleanField(default=False)  # a computer carries on for whoever goes
    rates_stayers = models.BooleanField(default=False)  # even after an expulsion
    allows_take_backs = models.BooleanField(default=False)  # even if it is rated
    # False for stored games whose players were told, when someone left, that nobody would be rated.
    rates_after_leaving = models.BooleanField(default=True)
    was_restored = models.BooleanField(default=False)  # from a backup, so its seed may be known
    private = models.BooleanField(default=False)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.LOBBY)
    min_reputation = models.PositiveSmallIntegerField(null=True)
    min_elo = models.PositiveSmallIntegerField(null=True)
    max_elo = models.PositiveSmallIntegerField(null=True)
    turned_away = models.JSONField(default=list)  # members whom the administrator removed

    created_at = models.DateTimeField(default=timezone.now)
    start_asked_at = models.DateTimeField(null=True)  # set while members are being called back
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    set_aside_at = models.DateTimeField(null=True)  # see play.moving.faults

    seed = models.CharField(max_length=64, blank=True)  # secret until the game is over
    version = models.PositiveIntegerField(default=0)  # counts moves and take-backs
    sealed_until = models.DateTimeField(null=True)  # till then, others may be dealt the same seed
    revision = models.PositiveIntegerField(default=0)  # counts every change, and settles races
    progress = models.PositiveSmallIntegerField(default=0)
    timing = models.JSONField(default=dict)  # a `Proceedings`: see play/state
    log_length = models.PositiveIntegerField(default=0)
    latest_lines = models.JSONField(default=list)  # the end of the log, which views carry
    deadline = models.DateTimeField(null=True)  # when the sweep must next look at this table

    class Meta:
        indexes = [
            models.Index(
                name="table_due", fields=["state", "deadline"], condition=Q(deadline__isnull=False)
            ),
            models.Index(name="table_listing", fields=["state", "-created_at"]),
            models.Index(
                name="table_live",
                fields=["state"],
                condition=Q(state=TableState.PLAYING, turn_seconds__isnull=True),
            ),
            models.Index(name="table_ended", fields=["ended_at"]),
            models.Index(
                name="table_set_aside",
                fields=["set_aside_at"],
                condition=Q(set_aside_at__isnull=False),
            ),
        ]

    def get_absolute_url(self) -> str:
        return table_url(self.id)

    @property
    def rules(self) -> AnyGame:
        try:
            return registry.rules(self.game, self.rules_version)
        except KeyError:
            raise CannotBePlayed from None

    @property
    def has_rules(self) -> bool:
        return registry.has_rules(self.game, self.rules_version)

    @property
    def about(self) -> About:
        """Lists and histories can still name a game whose rules are gone."""
        try:
            return self.rules.about
        except CannotBePlayed:
            seats, gone = self.most_seats, say("This game is no longer installed.")
            name = self.game.capitalize()
            return About(
                self.game, name, range(seats, seats + 1), seats, 0, gone, gone, say("Score")
            )

    @property
    def all_options(self) -> dict[str, Value]:
        return {**complete(self.about.options), **self.options}

    @property
    def game_venue(self) -> Venue:
        return Venue.from_json(self.venue)

    @property
    def ending_in_words(self) -> str:
        for_sides = _ENDINGS_OF_SIDES.get(self.ending) if self.about.sides else None
        return str(for_sides or self.get_ending_display())

    @property
    def pace(self) -> Pace:
        pace = Pace.turn_based(self.turns) if self.turns else Pace(self.control)
        return pace.for_lone_player() if self.has_lone_player else pace

    @property
    def is_turn_based(self) -> bool:
        return self.turn_seconds is not None

    @property
    def turns(self) -> TurnLimits | None:
        return TurnLimits(self.turn_seconds, self.reserve_seconds) if self.turn_seconds else None

    @property
    def has_no_clocks(self) -> bool:
        return self.speed == Speed.NONE

    @property
    def control(self) -> TimeControl | None:
        return TimeControl(**self.clock) if self.clock else None

    def has_take_backs(self, *, is_rated: bool) -> bool:
        is_friendly = self.origin not in (Origin.TOURNAMENT, Origin.CHALLENGE)
        is_allowed = is_friendly and (self.allows_take_backs or not is_rated)
        return is_allowed and self.has_rules and abilities_of(self.rules).can_take_back

    @property
    def moves_standing(self) -> int:
        return self.number_at(self.version)

    def number_at(self, version: int) -> int:
        """How many of the moves that stand came up to that version. Replays count in these."""
        return version - bisect_right(self._void_versions, version)

    @cached_property
    def _void_versions(self) -> list[int]:
        if "last_take_back" not in self.timing:
            return []
        spans = self.take_backs.values_list("back_to", "version")
        return sorted({each for back_to, last in spans for each in range(back_to + 1, last + 1)})

    @property
    def is_over(self) -> bool:
        return self.state in (TableState.FINISHED, TableState.ABANDONED)

    @property
    def is_sealed(self) -> bool:
        return self.sealed_until is not None and timezone.now() < self.sealed_until


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    member = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats", db_index=False
    )
    computer_number = models.PositiveSmallIntegerField(null=True)
    # A companion has no account, and plays on the device of the member who is their `holder`.
    holder = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="companions"
    )
    companion_name = models.CharField(max_length=40, blank=True)  # erased with the holder's account
    computer_level = models.CharField(max_length=10, default="normal")  # when a computer drives
    driver = models.CharField(max_length=10, choices=Driver, default=Driver.PERSON)
    number = models.PositiveSmallIntegerField(null=True)  # the turn order, drawn at the start
    # Before the start, the one that its member chose. A secret one is written at the end.
    side = models.PositiveSmallIntegerField(null=True)

    joined_at = models.DateTimeField(default=timezone.now)
    confirmed_at = models.DateTimeField(default=timezone.now)
    always_ready = models.BooleanField(default=False)  # a computer player, or a program
    occupied = models.BooleanField(default=True)  # until its player departs or the table ends

    awaited_since = models.DateTimeField(null=True)  # in turn-based games only, while it must move

    departure = models.CharField(max_length=10, choices=Departure, blank=True)
    departure_order = models.PositiveSmallIntegerField(null=True)  # 1 for the first to go
    departed_at_version = models.PositiveIntegerField(null=True)
    departed_at = models.DateTimeField(null=True)
    # Its member took the seat back from a stand-in. That clears `departure` and its order.
    has_returned = models.BooleanField(default=False)
    stand_in_turns = models.PositiveIntegerField(default=0)
    # Expelled with no move in any game since an earlier expulsion, as when someone falls ill.
    in_same_absence = models.BooleanField(default=False)
    ran_out_of_time = models.BooleanField(default=False)
    words_hidden = models.BooleanField(default=False)  # what it typed in moves: see typed_words
    rank = models.PositiveSmallIntegerField(null=True)
    score = models.IntegerField(null=True)
    ended_at = models.DateTimeField(null=True)  # copied from a game that ended, for histories

    class Meta:
        ordering = ["number", "id"]
        constraints = [
            models.UniqueConstraint(name="one_seat_a_member", fields=["table", "member"]),
            models.UniqueConstraint(name="one_seat_a_number", fields=["table", "number"]),
            models.CheckConstraint(
                name="one_kind_of_player",
                condition=Q(member__isnull=False, computer_number=None, holder=None)
                | Q(member=None, computer_number__isnull=False, holder=None)
                | Q(member=None, computer_number=None, holder__isnull=False),
            ),
        ]
        indexes = [
            models.Index(name="seat_occupied", fields=["member"], condition=Q(occupied=True)),
            models.Index(
                name="seat_awaited",
                fields=["member", "awaited_since"],
                condition=Q(awaited_since__isnull=False),
            ),
            models.Index(name="seat_history", fields=["member", "-ended_at"]),
        ]

    @property
    def is_computer(self) -> bool:
        return self.member_id is None and self.holder_id is None

    @property
    def is_companions(self) -> bool:
        return self.holder_id is not None

    @property
    def is_guests(self) -> bool:
        return self.member is not None and self.member.is_guest

    @property
    def is_members(self) -> bool:
        return self.member is not None and not self.member.is_guest

    @property
    def returned_too_late(self) -> bool:
        return self.has_returned and self.stand_in_turns > MOST_STAND_IN_TURNS

    @property
    def name(self) -> str:
        if self.is_companions:
            return self.companion_name or gettext("A friend")
        return self.member.name if self.member else computer_name(self.computer_number or 0)

    def is_partner_of(self, other: "Seat") -> bool:
        return self.side is not None and self.side == other.side and self != other


def was_deserted(seat: Seat, seats: Iterable[Seat]) -> bool:
    """Whether a partner went before this seat did, or left much of the game to a stand-in."""
    went = seat.departure_order or inf
    return any(
        other.returned_too_late or (other.departure_order or inf) < went
        for other in seats
        if other.is_partner_of(seat)
    )


def is_among_people(seats: Iterable[Seat]) -> bool:
    """Only such a game can be rated, or count in anyone's figures. Anybody could be a guest."""
    return all(seat.is_members for seat in seats)


def is_draw(seats: Iterable[Seat]) -> bool:
    ranks = [seat.rank for seat in seats]
    return len(ranks) > 1 and set(ranks) == {1}


def rates_by_ranks(
    departures: Iterable[str], *, after_expulsion: bool, after_leaving: bool
) -> bool:
    """Whether a rated game with these departures still rates its players by their final ranks."""
    gone = set(departures) - {""}
    if Departure.REMOVED in gone:
        return False
    if not gone or after_expulsion:
        return True
    # With only excused seats, they left while someone who has since come back was expelled.
    return after_leaving and Departure.LEFT in gone and Departure.EXPELLED not in gone


def is_spoilt_without_clocks(table: Table, seats: Iterable[Seat]) -> bool:
    """Going from a table with no clocks is free, so that game counts in nobody's figures."""
    return table.has_no_clocks and any(seat.departure for seat in seats)


class Move(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="moves", db_index=False)
    version = models.PositiveIntegerField()  # the table's version after this move
    seat = models.PositiveSmallIntegerField()
    move = models.JSONField()  # may be secret while the game goes on
    lines = models.JSONField()  # what the log says of it
    made_at = models.DateTimeField()
    took_ms = models.PositiveBigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_move_a_version", fields=["table", "version"])
        ]


class TakeBack(models.Model):
    """The moves after `back_to` and before `version` are kept, but no longer stand."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="take_backs", db_index=False)
    version = models.PositiveIntegerField()  # the table's version after it
    back_to = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_take_back_a_version", fields=["table", "version"])
        ]


class Remark(models.Model):
    """A line of the log that is not about a move: a pause, an expulsion, time given back."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="remarks")
    version = models.PositiveIntegerField()  # it follows this move
    line = models.JSONField()
    made_at = models.DateTimeField()
