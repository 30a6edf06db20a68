"""Reports, from members and from detectors, and taking one back before its case is decided."""

from contextlib import suppress
from hashlib import sha256
from http import HTTPStatus

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.actions import locked
from accounts.models import Member
from accounts.permissions import Audience, require
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.foundation.texts import checked, is_blank
from fairtable.moderation import evidence
from fairtable.moderation.actions.audit import DESK
from fairtable.moderation.addresses import count_independent
from fairtable.moderation.evidence import Pointer
from fairtable.moderation.models import (
    LONGEST_TEXT,
    AuditEntry,
    Case,
    Deed,
    Detector,
    Exhibit,
    Outcome,
    Report,
)
from fairtable.moderation.queries import recusal
from fairtable.notifications.actions import call_off_moderators, notify_all, notify_moderators
from fairtable.notifications.models import Kind as Notice
from fairtable.reviews.actions import ask_for_review
from fairtable.tables.events import GameEnded
from games.messages import Message, say
from reputation import conduct

# Stored reports of the former collusion detector hold these words, so they keep their translation.
_IN_OLD_REPORTS = [
    say(
        "In %(count)s of %(games)s games, the mistakes of %(giver)s helped %(receiver)s more "
        "than the other players. This may be chance: look at the moves."
    )
]

NEW_REPORTS = Rate(
    "reports",
    most=30,
    seconds=3600,
    refusal=gettext_lazy("You can report %(most)s members in %(period)s. Try again later."),
)
# Limit: Additions to one report | {MOST_EXHIBITS}
MOST_EXHIBITS = 50


def report(
    reporter: Member, accused: Member, reason: str, text: str = "", pointer: Pointer | None = None
) -> Report:
    """A repeat joins the reporter's open report: it can add evidence, but no weight."""
    pointer = pointer or Pointer()
    require(reporter, Audience.MEMBER_OR_GUEST if pointer.table else Audience.MEMBER)
    require_someone_else(reporter, accused)
    is_about_words = pointer.line or pointer.post or pointer.message
    needs_words = conduct.named(reason) is conduct.OTHER and not is_about_words
    if needs_words and is_blank(text):
        message = _("For “Something else”, write what happened.")
        raise Refused("empty", message, HTTPStatus.BAD_REQUEST)
    text = "" if is_blank(text) else checked(text, LONGEST_TEXT)
    exhibit = evidence.gather(reporter, accused, pointer)
    exhibit.reason, exhibit.text = reason, text
    with transaction.atomic():
        filed, is_new = open_case_about(accused).reports.get_or_create(reporter=reporter)
        if is_new:
            NEW_REPORTS.spend(reporter.pk)
        exhibit.fingerprint = sha256(repr((filed.pk, reason, text, pointer)).encode()).hexdigest()
        if not filed.exhibits.filter(fingerprint=exhibit.fingerprint).exists():
            if filed.exhibits.count() >= MOST_EXHIBITS:
                message = _("Your report already has %(most)d parts. A moderator will read them.")
                raise Refused("too_many", message % {"most": MOST_EXHIBITS})
            _attach(filed, exhibit)
    return filed


@transaction.atomic
def report_finding(detector: Detector, accused: Member, about: str, found: Exhibit) -> None:
    """File a detector's report. The same `about` is never filed again, even after a decision."""
    locked(accused)
    found.fingerprint = f"{detector}:{about}"
    if not Exhibit.objects.filter(fingerprint=found.fingerprint).exists():
        filed, _is_new = open_case_about(accused).reports.get_or_create(
            reporter=None, detector=detector
        )
        if filed.exhibits.count() < MOST_EXHIBITS:
            _attach(filed, found)


def require_someone_else(reporter: Member, accused: Member) -> None:
    if reporter == accused:
        raise Refused("yourself", _("You cannot report yourself."), HTTPStatus.BAD_REQUEST)


def open_case_about(member: Member) -> Case:
    """The member's row is the lock on their cases and sanctions, until the transaction ends."""
    latest = locked(member)
    case, _is_new = Case.objects.get_or_create(member=latest, decided_at=None)
    case.member = latest
    return case


def close(case: Case, outcome: Outcome, moderator: Member | None = None) -> None:
    case.outcome, case.decided_by, case.decided_at = outcome, moderator, timezone.now()
    case.save()
    call_off_moderators(case.get_absolute_url())


def tell_reporters(case: Case, said: Message) -> None:
    page = reverse("my_reports")
    notify_all(case.reporter_ids(), Notice.REPORT_OUTCOME, said, page, sender=case.member)


def _weigh(case: Case) -> None:
    """Sets its place in the queue from the reports that it holds."""
    reasons = case.exhibits().values_list("reason", flat=True)
    severities = [conduct.named(reason).severity for reason in reasons]
    case.severity = max(severities, default=conduct.Severity.MINOR)
    case.weight = count_independent(case.reporter_ids())
    case.save(update_fields=["severity", "weight"])


def _review_for_the_desk(exhibit: Exhibit) -> None:
    """So that the case can show what a move cost. A game in progress must wait for its end."""
    if exhibit.table and exhibit.table.is_over and exhibit.is_about_moves:
        with suppress(Refused):  # not every game, or every site, has reviews
            ask_for_review(None, exhibit.table)


def review_reported_game(event: GameEnded) -> None:
    """For a move that was reported while its game was still going on."""
    cited = Exhibit.objects.filter(table=event.table_id, report__case__decided_at=None)
    for exhibit in cited.select_related("table"):
        _review_for_the_desk(exhibit)


def _attach(filed: Report, exhibit: Exhibit) -> None:
    case = filed.case
    avatar = evidence.avatar_of(case.member)
    if avatar and not case.exhibits().filter(avatar=avatar).exists():
        exhibit.avatar = avatar
    exhibit.report, exhibit.version = filed, exhibit.table.version if exhibit.table else None
    exhibit.save()
    _review_for_the_desk(exhibit)
    _weigh(case)
    live.publish(DESK)
    accused = case.member_id if recusal.colleagues(case.member).exists() else None
    waits = say("A report is waiting at the desk.")
    notify_moderators(waits, case.get_absolute_url(), besides=[accused, filed.reporter_id])


@transaction.atomic
def withdraw(reporter: Member, report_id: int) -> None:
    locked(_own_report(reporter, report_id).case.member)
    report = _own_report(reporter, report_id)  # as it is under the lock
    case = report.case
    if case.decided_at:
        raise Refused("decided", _("A moderator has already decided on this report."))
    _pass_on_pictures(report)
    report.delete()
    _weigh(case)
    opened_by_a_moderator = AuditEntry.objects.filter(case=case, deed=Deed.OPENED)
    if not case.reports.exists() and not opened_by_a_moderator.exists():
        close(case, Outcome.WITHDRAWN)
    live.publish(DESK, live.member_topic(reporter.pk))


def _own_report(reporter: Member, report_id: int) -> Report:
    report = reporter.reports.select_related("case__member").filter(pk=report_id).first()
    if report is None:
        message = _("You have no such report. You may have withdrawn it already.")
        raise Refused("no_report", message, HTTPStatus.NOT_FOUND)
    return report


def _pass_on_pictures(report: Report) -> None:
    """A case keeps each picture once, so a later report may rest on this one's copy."""
    others = report.case.exhibits().filter(avatar=b"").exclude(report=report)
    for exhibit in report.exhibits.exclude(avatar=b""):
        if later := others.filter(pk__gt=exhibit.pk).first():
            later.avatar = exhibit.avatar
            later.save(update_fields=["avatar"])
