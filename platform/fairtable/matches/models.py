"""What is stored of a game. Its position is not: the seed and the moves give it."""

import secrets

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from fairtable.matches.speeds import Speed, TimeControl
from games import registry
from games.contract import AnyGame

ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
ID_LENGTH = 12


def new_table_id() -> str:
    """Unguessable, because knowing a private table's link is the invitation."""
    return "".join(secrets.choice(ID_LETTERS) for _letter in range(ID_LENGTH))


def is_table_id(text: str) -> bool:
    """Whether it is worth looking for. A database would choke on some other texts."""
    return set(text) <= set(ID_LETTERS)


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
    DESERTED = "deserted", _("Everyone left.")
    AGREED = "agreed", _("The players agreed to abandon the game.")
    STALLED = "stalled", _("Nobody moved for a week.")
    NEVER_STARTED = "never_started", _("The table closed before the game began.")


class Departure(models.TextChoices):
    """How a seat became a zombie."""

    LEFT = "left", _("Left")
    EXCUSED = "excused", _("Left at no cost")
    EXPELLED = "expelled", _("Expelled")
    REMOVED = "removed", _("Removed from the site")


WALKED_OUT = (Departure.LEFT, Departure.EXPELLED)  # the departures that cost Elo and reputation


class Table(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_table_id)
    game = models.CharField(max_length=30)
    rules_version = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=10, choices=TableState, default=TableState.OPEN)
    ending = models.CharField(max_length=15, choices=Ending, blank=True)
    administrator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )

    most_seats = models.PositiveSmallIntegerField()
    speed = models.CharField(max_length=10, choices=Speed)
    clock = models.JSONField(null=True)  # the fields of a TimeControl
    rated = models.BooleanField()  # as asked for; a computer player still makes a game unrated
    private = models.BooleanField(default=False)
    from_play_now = models.BooleanField(default=False)
    min_reputation = models.PositiveSmallIntegerField(null=True)
    min_elo = models.PositiveSmallIntegerField(null=True)
    max_elo = models.PositiveSmallIntegerField(null=True)
    turned_away = models.JSONField(default=list)  # members whom the administrator removed

    created_at = models.DateTimeField(default=timezone.now)
    start_asked_at = models.DateTimeField(null=True)  # set while members are being called back
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    seed = models.CharField(max_length=64, blank=True)  # secret until the game is over
    version = models.PositiveIntegerField(default=0)  # counts moves
    revision = models.PositiveIntegerField(default=0)  # counts every change, and settles races
    progress = models.PositiveSmallIntegerField(default=0)
    timing = models.JSONField(default=dict)  # clocks and statuses: see play.timing
    log_length = models.PositiveIntegerField(default=0)
    latest_lines = models.JSONField(default=list)  # the end of the log, which views carry
    deadline = models.DateTimeField(null=True)  # when the sweep must next look at this table

    class Meta:
        indexes = [
            models.Index(
                name="table_due", fields=["state", "deadline"], condition=Q(deadline__isnull=False)
            ),
            models.Index(name="table_listing", fields=["state", "-created_at"]),
            models.Index(name="table_ended", fields=["ended_at"]),
        ]

    def get_absolute_url(self) -> str:
        return f"/tables/{self.id}/"

    @property
    def rules(self) -> AnyGame:
        return registry.rules(self.game, self.rules_version)

    @property
    def control(self) -> TimeControl | None:
        return TimeControl(**self.clock) if self.clock else None

    @property
    def is_over(self) -> bool:
        return self.state in (TableState.FINISHED, TableState.ABANDONED)


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    member = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats", db_index=False
    )
    computer_number = models.PositiveSmallIntegerField(null=True)
    number = models.PositiveSmallIntegerField(null=True)  # the turn order, drawn at the start

    joined_at = models.DateTimeField(default=timezone.now)
    confirmed_at = models.DateTimeField(default=timezone.now)
    always_ready = models.BooleanField(default=False)  # a computer player, or a program
    occupied = models.BooleanField(default=True)  # until its player departs or the table ends

    departure = models.CharField(max_length=10, choices=Departure, blank=True)
    departure_order = models.PositiveSmallIntegerField(null=True)  # 1 for the first to go
    ran_out_of_time = models.BooleanField(default=False)
    rank = models.PositiveSmallIntegerField(null=True)
    score = models.IntegerField(null=True)
    ended_at = models.DateTimeField(null=True)  # copied from a game that ended, for histories

    class Meta:
        ordering = ["number", "id"]
        constraints = [
            models.UniqueConstraint(name="one_seat_a_member", fields=["table", "member"]),
            models.UniqueConstraint(name="one_seat_a_number", fields=["table", "number"]),
            models.CheckConstraint(
                name="member_or_computer",
                condition=Q(member__isnull=False, computer_number__isnull=True)
                | Q(member__isnull=True, computer_number__isnull=False),
            ),
        ]
        indexes = [
            models.Index(name="seat_occupied", fields=["member"], condition=Q(occupied=True)),
            models.Index(name="seat_history", fields=["member", "-ended_at"]),
        ]

    @property
    def is_computer(self) -> bool:
        return self.member_id is None

    @property
    def name(self) -> str:
        return self.member.name if self.member else computer_name(self.computer_number or 0)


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


class Remark(models.Model):
    """A line of the log that is not about a move: a pause, an expulsion, time given back."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="remarks")
    version = models.PositiveIntegerField()  # it follows this move
    line = models.JSONField()
    made_at = models.DateTimeField()
