from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from fairtable.tables.models import Seat, Table
from reputation import conduct, rules

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MEMBER = settings.AUTH_USER_MODEL


class Reputation(models.Model):
    """A member's running totals. The row appears with the first thing that happens to them."""

    member = models.OneToOneField(
        MEMBER, models.CASCADE, primary_key=True, related_name="reputation"
    )
    score = models.PositiveSmallIntegerField(default=rules.START)
    up = models.PositiveIntegerField(default=0)
    down = models.PositiveIntegerField(default=0)

    games = models.PositiveIntegerField(default=0)
    games_left = models.PositiveIntegerField(default=0)
    games_late = models.PositiveIntegerField(default=0)
    games_since_leaving = models.PositiveIntegerField(null=True)
    forgivable = models.PositiveSmallIntegerField(default=0)  # points that clean games bring back
    clean_games_needed = models.PositiveSmallIntegerField(default=0)

    opponents_met = models.PositiveIntegerField(default=0)
    red_thumbs_given = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(name="score_on_scale", condition=Q(score__lte=rules.HIGHEST))
        ]

    @property
    def is_new(self) -> bool:
        return self.games < rules.NEW_UNTIL_GAMES

    @property
    def games_on_probation(self) -> int:
        """For how many more games leaving costs the higher price."""
        since = self.games_since_leaving
        return 0 if since is None else max(0, rules.AGAIN_WITHIN_GAMES - since)

    @property
    def leaving_cost(self) -> int:
        return min(self.score, rules.leaving_cost(self.score, self.games_since_leaving))

    @property
    def tone(self) -> str:
        if self.score >= rules.GOOD_FROM:
            return "good"
        return "bad" if self.score < rules.POOR_BELOW else "warn"

    @property
    def finished(self) -> int:
        return self._percent_without(self.games_left)

    @property
    def on_time(self) -> int:
        return self._percent_without(self.games_late)

    def count(self, kind: str, worth: int, **about: Any) -> "LedgerEntry":
        """The one way that a score changes. The caller stores the entry."""
        change = rules.possible_change(self.score, worth)
        self.score += change
        figures = {"worth": worth, "change": change, "score": self.score}
        return LedgerEntry(member_id=self.pk, kind=kind, **figures, **about)

    def _percent_without(self, faults: int) -> int:
        """A percentage that is never rounded up to 100."""
        return min(99, round(100 * (1 - faults / self.games))) if faults else 100


class LedgerEntry(models.Model):
    """A row of the ledger. A member's score is the start plus the sum of their changes."""

    class Kind(models.TextChoices):
        FINISHED = "finished", _("Finished a game")
        SAME_OPPONENTS = "same_opponents", _("Finished yet another game with the same opponents")
        OUT_OF_TIME = "out_of_time", _("Ran out of time")
        LEFT = "left", _("Left a game")
        EXPELLED = "expelled", _("Expelled from a game")
        SAME_ABSENCE = "same_absence", _("Expelled again during the same absence")
        FORGIVEN = "forgiven", _("Given back after clean games")
        RETURNED = "returned", _("Given back for returning and finishing")
        GREEN_THUMB = "green_thumb", _("Green thumb")
        RED_THUMB = "red_thumb", _("Red thumb")
        RED_THUMB_LIFTED = "red_thumb_lifted", _("A red thumb was taken back")
        PENALTY = "penalty", _("A moderator's penalty")
        PENALTY_REVERSED = "penalty_reversed", _("A penalty was reversed")

    member = models.ForeignKey(MEMBER, models.CASCADE, related_name="ledger", db_index=False)
    kind = models.CharField(max_length=20, choices=Kind)
    worth = models.SmallIntegerField()
    change = models.SmallIntegerField()  # less than its worth at either end of the scale
    score = models.PositiveSmallIntegerField()  # afterwards
    reason = models.CharField(max_length=20, blank=True)  # a conduct key
    # Empty for a thumb, since the table would point to its giver.
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    reverses = models.OneToOneField("self", models.CASCADE, null=True, related_name="reversal")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "reputation_entry"
        indexes = [
            models.Index(name="ledger_newest", fields=["member", "-id"]),
            models.Index(name="ledger_today", fields=["member", "kind", "made_at"]),
        ]

    @property
    def is_leaving_again(self) -> bool:
        return self.kind in LEAVINGS and -self.worth >= rules.LEAVING_AGAIN_COST

    @property
    def is_past_daily_limit(self) -> bool:
        return self.kind in GAINS and not self.worth

    @property
    def reason_label(self) -> "StrOrPromise":
        return conduct.CONDUCT[self.reason].label if self.reason else ""


GAINS = (LedgerEntry.Kind.FINISHED, LedgerEntry.Kind.GREEN_THUMB)
LEAVINGS = (LedgerEntry.Kind.LEFT, LedgerEntry.Kind.EXPELLED)


class CountedSeat(models.Model):
    """A seat already counted in a reputation. It is the primary key, so no game counts twice."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")


class Ballot(models.Model):
    """The thumbs of one game, which are sealed and unsealed together."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="ballot")
    closes_at = models.DateTimeField()
    unsealed_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(name="ballot_due", fields=["closes_at"], condition=Q(unsealed_at=None))
        ]

    @property
    def is_open(self) -> bool:
        return self.unsealed_at is None and timezone.now() < self.closes_at


class Verdict(models.TextChoices):
    UP = "up", _("Green thumb")
    NONE = "none", _("No thumb")
    DOWN = "down", _("Red thumb")


class Thumb(models.Model):
    """One player's answer about one opponent in one game."""

    ballot = models.ForeignKey(Ballot, models.CASCADE, related_name="thumbs", db_index=False)
    giver = models.ForeignKey(MEMBER, models.CASCADE, related_name="+", db_index=False)
    receiver = models.ForeignKey(MEMBER, models.CASCADE, related_name="+")
    verdict = models.CharField(max_length=4, choices=Verdict)
    reason = models.CharField(max_length=20, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_thumb_a_game", fields=["ballot", "giver", "receiver"]
            ),
            models.CheckConstraint(name="no_thumb_for_oneself", condition=~Q(giver=F("receiver"))),
        ]
        indexes = [models.Index(name="thumb_between", fields=["giver", "receiver"])]


class StandingThumb(models.Model):
    """The latest unsealed thumb from one member to another: the only one that counts."""

    giver = models.ForeignKey(MEMBER, models.CASCADE, related_name="+", db_index=False)
    receiver = models.ForeignKey(MEMBER, models.CASCADE, related_name="+")
    verdict = models.CharField(max_length=4, choices=Verdict, default=Verdict.NONE)
    cost = models.PositiveSmallIntegerField(default=0)  # what it took, while it is red
    was_ever_green = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_standing_thumb", fields=["giver", "receiver"])
        ]
