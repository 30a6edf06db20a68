"""Giving a sanction, from the desk or the shell, and ending one early or on appeal.

Each sanction has one appeal. One that succeeds undoes all of it.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from http import HTTPStatus

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.actions import locked
from accounts.models import Member
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.foundation.texts import checked
from fairtable.foundation.web.client_address import address_block
from fairtable.lobby.actions import withdraw_everywhere
from fairtable.moderation import statements
from fairtable.moderation.actions import audit, measures
from fairtable.moderation.actions.reporting import tell_reporters
from fairtable.moderation.models import LONGEST_TEXT, Appeal, Deed, Kind, Measure, Sanction
from fairtable.moderation.queries import recusal
from fairtable.notifications.actions import (
    call_off_moderators,
    notify,
    notify_all,
    notify_moderators,
)
from fairtable.notifications.models import Kind as Notice
from games.messages import Message, say, say_count
from reputation import conduct

# Limit: A sanction that ends | {MOST_DAYS} days
MOST_DAYS = 3650
# Limit: Appeals against one blacklist entry | {FROM_A_RANGE}
FROM_A_RANGE = Rate(
    "appeals",
    most=20,
    seconds=24 * 3600,
    refusal=gettext_lazy("This entry has had %(most)s appeals in %(period)s. Try again later."),
)


def in_days(days: int) -> datetime:
    if not 1 <= days <= MOST_DAYS:
        message = _("Give a number of days from 1 to %(most)d.") % {"most": MOST_DAYS}
        raise Refused("bad_days", message, HTTPStatus.BAD_REQUEST)
    return timezone.now() + timedelta(days=days)


def give(sanction: Sanction, wanted: Sequence[Measure], *, had_a_part: bool = False) -> Sanction:
    """Stores it. Call it in a transaction that has locked the member, and `free_seats` after it."""
    member, moderator = sanction.member, sanction.moderator
    conduct.named(sanction.rule)
    sanction.statement = checked(sanction.statement, LONGEST_TEXT)
    sanction.save()
    for measure in wanted:
        measure.sanction = sanction
    measures.impose(wanted, member)
    details = [_for_the_log(measure, sanction.created_at) for measure in wanted]
    audit.record(
        Deed.SANCTIONED, moderator, sanction=sanction, details=details, had_a_part=had_a_part
    )
    if member:
        said = say("A moderator has sanctioned you. Read why, and how to appeal.")
        notify(member, Notice.SANCTION, said, sanction.get_absolute_url())
    if member and member.is_guest:
        inviters = set(member.visits.values_list("inviter", flat=True))
        news = say("A moderator has sanctioned a guest whom you invited.")
        notify_all(inviters, Notice.TABLE_NEWS, news, reverse("help_topic", args=["guests"]))
    return sanction


def free_seats(member: Member) -> None:
    """Outside the sanction's transaction: a game that ends takes its locks in the other order."""
    if member.is_suspended:
        withdraw_everywhere(member)


def ban(member: Member, reason: str, days: int | None = None) -> Sanction:
    """For `fairtable ban`: suspend the member for some days, or with no days remove the account."""
    until = None if days is None else in_days(days)
    measure = Measure(kind=Kind.SUSPEND if until else Kind.REMOVE, until=until)
    with transaction.atomic():
        member = locked(member)
        sanction = give(
            Sanction(member=member, rule=conduct.OTHER.key, statement=reason), [measure]
        )
    free_seats(member)
    return sanction


@transaction.atomic
def unban(member: Member) -> int:
    """Ends every suspension and removal, and says how many there were."""
    locked(member)
    bans = Measure.objects.against(member, Kind.SUSPEND, Kind.REMOVE)
    for measure in bans:
        end_early(None, measure)
    return len(bans)


@transaction.atomic
def end_early(moderator: Member | None, measure: Measure) -> None:
    """The sanction stays on the record. Only an appeal strikes it off."""
    sanction = measure.sanction
    member = _lock(sanction)
    had_a_part = bool(moderator and recusal.require_may_decide(moderator, sanction))
    measure.refresh_from_db(fields=["lifted_at"])
    if not measure.is_running:
        raise Refused("ended", _("That measure has already ended."))
    measures.lift([measure], member)
    details = [_for_the_log(measure, sanction.created_at)]
    audit.record(Deed.LIFTED, moderator, sanction=sanction, details=details, had_a_part=had_a_part)
    if member:
        said = say("A measure against you has been ended early.")
        notify(member, Notice.SANCTION, said, sanction.get_absolute_url())
    page = sanction.case.get_absolute_url() if sanction.case else reverse("sanctions")
    _tell_who_gave(sanction, moderator, say("A measure that you gave has been ended early."), page)


def bystander_at(address: str) -> str:
    return salted_hmac("appeal", address_block(address), algorithm="sha256").hexdigest()


@transaction.atomic
def appeal(sanction: Sanction, text: str, *, bystander: str = "") -> Appeal:
    text = checked(text, LONGEST_TEXT)
    _lock(sanction)
    if sanction.reversed_at:
        raise Refused("reversed", _("This sanction has already been undone."))
    if sanction.appeals.filter(bystander=bystander).exists():
        raise Refused("appealed", _("You have already appealed against this sanction."))
    if bystander:
        FROM_A_RANGE.spend(sanction.pk)
    live.publish(audit.DESK)
    made = sanction.appeals.create(bystander=bystander, text=text)
    waits = say("An appeal is waiting at the desk.")
    notify_moderators(waits, made.get_absolute_url(), besides=[sanction.member_id])
    return made


@transaction.atomic
def hear(moderator: Member, appeal: Appeal, *, granted: bool, answer: str = "") -> None:
    """Decide an appeal.

    If it comes from someone else at a blacklisted address, granting it frees the address and leaves
    the rest of the sanction.
    """
    sanction = appeal.sanction
    member = _lock(sanction)
    had_a_part = recusal.require_may_hear(moderator, sanction)
    appeal.refresh_from_db(fields=["decided_at"])
    if appeal.decided_at:
        raise Refused("decided", _("This appeal has already been heard."))
    appellant = None if appeal.bystander else member
    answer = answer.strip() or statements.answer_to_appeal(appellant, granted=granted)
    appeal.answer, appeal.granted = checked(answer, LONGEST_TEXT), granted
    appeal.decided_by, appeal.decided_at = moderator, timezone.now()
    appeal.save()
    if granted:
        _undo(moderator, sanction, member, in_full=appellant == member)
        if appellant and (case := sanction.case):
            case.answer = appeal.answer
            case.save(update_fields=["answer"])
            undone = say(
                "The sanction that followed your report on %(name)s was undone on appeal.",
                name=appellant.name,
            )
            tell_reporters(case, undone)
        overruled = say(
            "A sanction that you gave was appealed, and %(name)s granted the appeal.",
            name=moderator.name,
        )
        _tell_who_gave(sanction, moderator, overruled, appeal.get_absolute_url())
    call_off_moderators(appeal.get_absolute_url())
    deed = Deed.GRANTED if granted else Deed.REJECTED
    audit.record(deed, moderator, sanction=sanction, had_a_part=had_a_part)
    if appellant:
        said = (
            say("Your appeal succeeded, and the sanction is undone.")
            if granted
            else say("Your appeal was heard, and the sanction stands.")
        )
        notify(appellant, Notice.APPEAL_OUTCOME, said, sanction.get_absolute_url())


def _undo(moderator: Member, sanction: Sanction, member: Member | None, *, in_full: bool) -> None:
    now = timezone.now()
    standing = sanction.measures.filter(lifted_at=None)
    measures.lift(list(standing if in_full else standing.filter(kind=Kind.BLACKLIST)), member)
    # The address is free again, which is all that other bystanders were asking for.
    waiting = sanction.appeals.filter(decided_at=None).exclude(bystander="")
    for answered in waiting:
        call_off_moderators(answered.get_absolute_url())
    waiting.update(decided_by=moderator, decided_at=now, granted=True)
    if in_full:
        sanction.reversed_at = now
        sanction.save(update_fields=["reversed_at"])


def _tell_who_gave(sanction: Sanction, changed_by: Member | None, said: Message, url: str) -> None:
    """That someone else has changed their decision, unless they have left the desk since."""
    giver = sanction.moderator
    if giver and giver != changed_by and giver.can_moderate:
        notify(giver, Notice.APPEAL_OUTCOME, said, url, sender=changed_by)


def _lock(sanction: Sanction) -> Member | None:
    """Holds the sanction and its member until the transaction ends, and reads both afresh."""
    member = locked(sanction.member) if sanction.member else None
    sanction.refresh_from_db(from_queryset=Sanction.objects.select_for_update(no_key=True))
    return member


def _for_the_log(measure: Measure, since: datetime) -> Message:
    label = audit.untranslated(Kind(measure.kind).label)
    if measure.until:
        days = round((measure.until - since) / timedelta(days=1))
        return say_count("%(what)s, %(count)s day", "%(what)s, %(count)s days", days, what=label)
    if points := measure.points:
        return say_count(
            "%(what)s, %(count)s point", "%(what)s, %(count)s points", points, what=label
        )
    return label
