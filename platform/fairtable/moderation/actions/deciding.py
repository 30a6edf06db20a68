"""Claiming a case, which keeps other moderators off it, and deciding it."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actions import locked
from accounts.models import Member
from fairtable.foundation.refused import Refused
from fairtable.foundation.texts import checked
from fairtable.moderation import evidence, statements
from fairtable.moderation.actions import audit, blacklisting, sanctioning
from fairtable.moderation.actions.reporting import close, open_case_about, tell_reporters
from fairtable.moderation.models import (
    LONGEST_TEXT,
    Case,
    Deed,
    Exhibit,
    Kind,
    Measure,
    Outcome,
    Sanction,
)
from fairtable.moderation.queries import lists, recusal
from games.messages import say

MOST_TRIES = 10
# Stored notifications still hold these words, so they keep their translation.
_IN_OLD_NOTIFICATIONS = [say("A moderator acted on your report on %(name)s. Thank you.")]


@dataclass(frozen=True)
class Decision:
    rule: str
    statement: str = ""  # the prepared one, if empty
    warn: bool = False
    points: int | None = None
    mute_days: int | None = None
    hide_words: bool = False
    words: Collection[str] | None = None  # which reported ones, by `evidence.key_of`; None for all
    remove_avatar: bool = False
    suspend_days: int | None = None
    remove_account: bool = False
    address: str = ""
    address_days: int | None = None
    games: Sequence[str] = ()  # to void


def claim(moderator: Member, case: Case) -> None:
    """Claiming again starts the time again."""
    with _holding(moderator, case) as had_a_part:
        if case.holder is None:
            audit.record(Deed.CLAIMED, moderator, case=case, had_a_part=had_a_part)
        case.claimed_by, case.claimed_at = moderator, timezone.now()
        case.save(update_fields=["claimed_by", "claimed_at"])


@transaction.atomic
def release(moderator: Member, case: Case) -> None:
    held = Case.objects.filter(pk=case.pk, claimed_by=moderator, decided_at=None)
    if held.update(claimed_by=None, claimed_at=None):
        audit.record(Deed.RELEASED, moderator, case=case)


def take_next(moderator: Member, **filters: str) -> Case | None:
    """Those in which the moderator has a part come last."""
    free, has_a_part = lists.free_for(moderator, **filters), recusal.has_a_part(moderator)
    for cases in (free.exclude(has_a_part), free.filter(has_a_part)):
        for case in cases[:MOST_TRIES]:
            with suppress(Refused):  # another moderator was quicker, or is less involved
                claim(moderator, case)
                return case
    return None


@transaction.atomic
def open_case(moderator: Member, member: Member) -> Case:
    """For what a moderator notices by themselves. A case that is already open is left as it is."""
    case = open_case_about(member)
    recusal.require_may_read(moderator, member.pk)
    if not case.reports.exists() and case.holder is None:
        audit.record(Deed.OPENED, moderator, case=case)
        claim(moderator, case)
    return case


def dismiss(moderator: Member, case: Case, answer: str = "", *, read: int | None = None) -> None:
    """`read` is how many exhibits the moderator had before them."""
    with _holding(moderator, case) as had_a_part:
        if read is not None and case.exhibits().count() > read:
            raise _unread()
        case.answer = checked(answer.strip() or str(statements.DISMISSAL), LONGEST_TEXT)
        audit.record(Deed.DISMISSED, moderator, case=case, had_a_part=had_a_part)
        said = say(
            "A moderator read your report on %(name)s, and took no action.", name=case.member.name
        )
        close(case, Outcome.DISMISSED, moderator)
        tell_reporters(case, said)


def sanction(
    moderator: Member,
    case: Case,
    decision: Decision,
    *,
    read: int | None = None,
    own_address: str | None = None,
) -> Sanction:
    with _holding(moderator, case) as had_a_part:
        member, exhibits = case.member, list(case.exhibits())
        # An unread report stops the decision only if it names another rule. Otherwise a member
        # could delay a sanction by repeating the offence.
        if {each.reason for each in exhibits} != {each.reason for each in exhibits[:read]}:
            raise _unread()
        wanted = _on_the_account(moderator, member, decision)
        wanted += _on_the_record(member, exhibits, decision)
        if address := decision.address:
            wanted.append(blacklisting.measure(address, decision.address_days, own_address))
        if not wanted:
            raise _bad("no_measure", _("Choose at least one measure, or dismiss the case."))
        rule, kinds = decision.rule, [measure.kind for measure in wanted]
        hidden = decision.words if decision.hide_words else None
        given = Sanction(member=member, moderator=moderator, case=case, rule=rule)
        given.statement = decision.statement.strip() or statements.prepared(member, rule, kinds)
        given.evidence = evidence.for_the_member(member, exhibits, rule, hidden)
        sanctioning.give(given, wanted, had_a_part=had_a_part)
        said = say(
            "A moderator acted on your report on %(name)s, under the rule “%(rule)s”. Read why.",
            name=case.member.name,
            rule=audit.untranslated(given.broken_rule.label),
        )
        close(case, Outcome.SANCTIONED, moderator)
        tell_reporters(case, said)
    sanctioning.free_seats(member)
    return given


def _on_the_account(moderator: Member, member: Member, decision: Decision) -> list[Measure]:
    wanted = [Measure(kind=Kind.WARN)] if decision.warn else []
    if decision.points is not None:
        wanted.append(Measure(kind=Kind.PENALTY, points=decision.points))
    if decision.mute_days is not None:
        wanted.append(Measure(kind=Kind.MUTE, until=sanctioning.in_days(decision.mute_days)))
    if decision.remove_avatar:
        wanted.append(Measure(kind=Kind.AVATAR))
    if decision.suspend_days is not None:
        wanted.append(Measure(kind=Kind.SUSPEND, until=sanctioning.in_days(decision.suspend_days)))
    if decision.remove_account:
        wanted.append(Measure(kind=Kind.REMOVE))
    shuts_out = decision.remove_account or decision.suspend_days is not None
    if shuts_out and (member.is_owner or member == moderator):
        raise _bad("lockout", _("Neither the owner nor you can be shut out from the desk."))
    return wanted


def _on_the_record(
    member: Member, exhibits: Collection[Exhibit], decision: Decision
) -> list[Measure]:
    wanted = []
    if decision.hide_words:
        reported = evidence.reported_in(exhibits)
        if not reported:
            raise _bad("no_words", _("No chat line or post was reported in this case."))
        ticked = reported if decision.words is None else decision.words
        words = [(quote["room"], quote["id"]) for key, quote in reported.items() if key in ticked]
        if not words:
            raise _bad("no_words", _("Tick the lines that you want to hide."))
        wanted.append(Measure(kind=Kind.HIDE, receipt=sorted(words)))
    tables = sorted(set(decision.games))
    over = member.seats.filter(ended_at__isnull=False).values_list("table", flat=True)
    if tables and not set(over) >= set(tables):
        raise _bad("bad_game", _("Only a game that this member played, and is over, can be void."))
    return wanted + [Measure(kind=Kind.VOID, table_id=table) for table in tables]


def _unread() -> Refused:
    return Refused("unread", _("A new report has come in. Read it, then decide again."))


def _bad(code: str, message: str) -> Refused:
    return Refused(code, message, HTTPStatus.BAD_REQUEST)


@contextmanager
def _holding(moderator: Member, case: Case) -> Iterator[bool]:
    """Lock a case that the moderator may decide. Yields whether they are involved in it."""
    with transaction.atomic():
        member = locked(case.member)
        case.refresh_from_db()
        case.member = member
        had_a_part = recusal.require_may_decide(moderator, case)
        if case.outcome == Outcome.WITHDRAWN:
            raise Refused("decided", _("The report in this case has been withdrawn."))
        if case.decided_at:
            raise Refused("decided", _("This case has already been decided."))
        if case.holder and case.holder != moderator:
            message = _("%(name)s has claimed this case.") % {"name": case.holder.name}
            raise Refused("claimed", message)
        yield had_a_part
