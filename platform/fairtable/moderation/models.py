"""Cases, sanctions, the audit log, and what the blacklist and the detectors work from.

A case gathers the reports about one member. A report gathers all that one reporter sent.
A sanction is one decision: one statement of reasons, one appeal, one or more measures.
"""

from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from fairtable.tables.models import Table
from reputation import conduct
from reputation.conduct import Severity

CLAIM_LASTS = timedelta(minutes=20)
# Limit: A report, statement or appeal | {LONGEST_TEXT} characters
LONGEST_TEXT = 2000


class Outcome(models.TextChoices):
    DISMISSED = "dismissed", _("Dismissed")
    SANCTIONED = "sanctioned", _("Sanctioned")
    WITHDRAWN = "withdrawn", _("Withdrawn")  # by all who reported it


class Detector(models.TextChoices):
    INSULTS = "insults", _("Insult detector")
    SELF_PLAY = "self_play", _("Self-play detector")
    COLLUSION = "collusion", _("Collusion detector")  # only in stored reports


class Case(models.Model):
    member = models.ForeignKey(Member, models.PROTECT, related_name="cases")
    opened_at = models.DateTimeField(default=timezone.now)
    severity = models.PositiveSmallIntegerField(choices=Severity, default=Severity.MINOR)
    weight = models.PositiveIntegerField(default=0)  # independent reporters

    claimed_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    claimed_at = models.DateTimeField(null=True)

    decided_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    # Why it was dismissed, or its sanction undone. Its reporters read it.
    answer = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_open_case", fields=["member"], condition=Q(decided_at=None)
            )
        ]
        indexes = [
            models.Index(
                name="case_queue",
                fields=["-severity", "-weight", "opened_at"],
                condition=Q(decided_at=None),
            ),
            models.Index(
                name="case_decided", fields=["decided_at"], condition=Q(decided_at__isnull=False)
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("case", args=[self.pk])

    def exhibits(self) -> "models.QuerySet[Exhibit]":
        return Exhibit.objects.filter(report__case=self)

    def reporter_ids(self) -> list[int]:
        return [report.reporter_id for report in self.reports.all() if report.reporter_id]

    @property
    def claim_lapses_at(self) -> datetime | None:
        return self.claimed_at + CLAIM_LASTS if self.claimed_at else None

    @property
    def holder(self) -> Member | None:
        """The moderator whose claim has not lapsed."""
        is_claimed = self.claim_lapses_at and timezone.now() < self.claim_lapses_at
        return self.claimed_by if is_claimed and not self.decided_at else None


class Report(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Member, models.PROTECT, null=True, related_name="reports")
    detector = models.CharField(max_length=10, choices=Detector, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(name="one_report_a_reporter", fields=["case", "reporter"]),
            models.UniqueConstraint(
                name="one_report_a_detector",
                fields=["case", "detector"],
                condition=Q(reporter=None),
            ),
        ]


class Exhibit(models.Model):
    """One complaint, with a copy of the evidence as it was then."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="exhibits")
    fingerprint = models.CharField(max_length=80, unique=True)  # the same thing is filed once
    reason = models.CharField(max_length=20)
    text = models.TextField(blank=True)
    findings = models.JSONField(default=list)  # a detector's reasons, as messages
    created_at = models.DateTimeField(default=timezone.now)

    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    version = models.PositiveIntegerField(null=True)  # how far the game had come
    move = models.PositiveIntegerField(null=True)
    games = models.JSONField(default=list)  # the ids of further tables
    quotes = models.JSONField(default=list)  # chat lines or a post: see moderation.evidence
    avatar = models.BinaryField(default=b"")

    class Meta:
        ordering = ["id"]

    @property
    def is_about_moves(self) -> bool:
        return self.move is not None or self.reason in ("kingmaking", "colluding", "multi_account")

    @property
    def named_rule(self) -> conduct.Conduct:
        return conduct.CONDUCT[self.reason]


class Kind(models.TextChoices):
    WARN = "warn", _("Warning")
    PENALTY = "penalty", _("Reputation taken")
    MUTE = "mute", _("Mute")
    HIDE = "hide", _("Words hidden")
    AVATAR = "avatar", _("Avatar removed")
    SUSPEND = "suspend", _("Suspension")
    REMOVE = "remove", _("Account removed")
    BLACKLIST = "blacklist", _("Address blacklisted")
    VOID = "void", _("Game voided")


LASTING = (Kind.MUTE, Kind.SUSPEND, Kind.REMOVE, Kind.BLACKLIST)


class Sanction(models.Model):
    # With no member it is about an address alone. With no moderator it came from the shell.
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="sanctions")
    moderator = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    case = models.OneToOneField(Case, models.PROTECT, null=True, related_name="sanction")
    rule = models.CharField(max_length=20)
    statement = models.TextField()
    evidence = models.JSONField(default=dict)  # what the member is shown, which names no reporter
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    reversed_at = models.DateTimeField(null=True)

    def get_absolute_url(self) -> str:
        return f"{reverse('my_sanctions')}#sanction-{self.pk}"

    @property
    def broken_rule(self) -> conduct.Conduct:
        return conduct.CONDUCT[self.rule]

    @property
    def voided_games(self) -> int:
        return sum(measure.kind == Kind.VOID for measure in self.measures.all())


class MeasureQuerySet(models.QuerySet["Measure"]):
    def in_force(self) -> "MeasureQuerySet":
        return self.filter(Q(until=None) | Q(until__gt=timezone.now()), lifted_at=None)

    def against(self, member: Member, *kinds: str) -> "MeasureQuerySet":
        return self.in_force().filter(sanction__member=member, kind__in=kinds)

    def blacklist(self) -> "MeasureQuerySet":
        return self.in_force().filter(kind=Kind.BLACKLIST).order_by("-id")


class Measure(models.Model):
    sanction = models.ForeignKey(Sanction, models.CASCADE, related_name="measures")
    kind = models.CharField(max_length=10, choices=Kind)
    until = models.DateTimeField(null=True)
    lifted_at = models.DateTimeField(null=True)

    points = models.PositiveSmallIntegerField(null=True)
    network = models.CharField(max_length=43, blank=True)
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    receipt = models.JSONField(null=True)  # what undoing it needs

    objects = MeasureQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(name="measure_in_force", fields=["kind", "lifted_at", "until"])]

    @property
    def is_running(self) -> bool:
        has_run_out = self.until is not None and self.until <= timezone.now()
        return self.kind in LASTING and self.lifted_at is None and not has_run_out


class Appeal(models.Model):
    sanction = models.ForeignKey(Sanction, models.CASCADE, related_name="appeals", db_index=False)
    # Empty for the sanctioned member. Otherwise a keyed digest of a blacklisted address, so that
    # a bystander cannot use up the member's appeal, nor the one of another address in a range.
    bystander = models.CharField(max_length=64, blank=True)
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    decided_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True, db_index=True)
    granted = models.BooleanField(default=False)
    answer = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_appeal", fields=["sanction", "bystander"])]

    def get_absolute_url(self) -> str:
        return reverse("hearing", args=[self.pk])


class Deed(models.TextChoices):
    OPENED = "opened", _("Opened a case")
    CLAIMED = "claimed", _("Claimed a case")
    RELEASED = "released", _("Released a case")
    DISMISSED = "dismissed", _("Dismissed a case")
    SANCTIONED = "sanctioned", _("Gave a sanction")
    LIFTED = "lifted", _("Ended a measure early")
    GRANTED = "granted", _("Granted an appeal")
    REJECTED = "rejected", _("Rejected an appeal")
    HID = "hid", _("Hid a line or a post")
    SHOWED = "showed", _("Showed a line or a post again")
    TRUSTED = "trusted", _("Trusted a venue")
    DISTRUSTED = "distrusted", _("Stopped trusting a venue")
    WORDS = "words", _("Edited the word list")
    BACKUP = "backup", _("Downloaded a backup")


class AuditEntry(models.Model):
    """The database itself refuses to change or delete these rows: see audit_triggers.py.

    So they hold nothing that must be forgotten one day: no address, and no member's name or words.
    """

    made_at = models.DateTimeField(default=timezone.now)
    deed = models.CharField(max_length=10, choices=Deed)
    # Empty when it was done with a command.
    moderator = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    case = models.ForeignKey(Case, models.PROTECT, null=True, related_name="+")
    sanction = models.ForeignKey(Sanction, models.PROTECT, null=True, related_name="+")
    details = models.JSONField(default=list)  # messages
    had_a_part = models.BooleanField(default=False)  # involved, but the only moderator


class Sighting(models.Model):
    """A member was seen at an address, or in a browser."""

    MARK_LENGTH = 33

    member = models.ForeignKey(Member, models.CASCADE, related_name="sightings", db_index=False)
    mark = models.CharField(max_length=MARK_LENGTH)
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_sighting", fields=["member", "mark"])]
        indexes = [models.Index(name="sighting_mark", fields=["mark", "-seen_at"])]


class Venue(models.Model):
    """An address that many honest members share, such as the club's own rooms."""

    LONGEST_NAME = 80

    network = models.CharField(max_length=43, unique=True)
    name = models.CharField(max_length=LONGEST_NAME)


class WordChange(models.Model):
    """The owner's difference from the word list, so that a release can still improve the rest."""

    LONGEST = 60

    words = models.CharField(max_length=LONGEST)
    needs_aim = models.BooleanField()
    is_added = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_change", fields=["words", "needs_aim"])]
