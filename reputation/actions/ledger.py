"""The one way that a score changes, and a moderator's penalties."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.database.locks import save_held
from fairtable.foundation.refused import Refused
from reputation import conduct, rules
from reputation.models import LedgerEntry, Reputation


@contextmanager
def editing(member_ids: Iterable[int]) -> Iterator[dict[int, Reputation]]:
    """Lock the members' reputations, always in the same order, and save them afterwards."""
    ids = sorted(set(member_ids))
    with transaction.atomic(savepoint=False):
        Reputation.objects.bulk_create([Reputation(pk=pk) for pk in ids], ignore_conflicts=True)
        locked = Reputation.objects.select_for_update().filter(pk__in=ids).order_by("pk")
        reputations = {reputation.pk: reputation for reputation in locked}
        yield reputations
        save_held(Reputation, reputations.values())


def enter(reputation: Reputation, kind: LedgerEntry.Kind, worth: int, **about: Any) -> LedgerEntry:
    entry = unsaved_entry(reputation, kind, worth, **about)
    entry.save()
    return entry


def unsaved_entry(reputation: Reputation, kind: str, worth: int, **about: Any) -> LedgerEntry:
    """The score changes at once, so the caller must store the entry."""
    change = rules.possible_change(reputation.score, worth)
    reputation.score += change
    figures = {"worth": worth, "change": change, "score": reputation.score}
    return LedgerEntry(member_id=reputation.pk, kind=kind, **figures, **about)


def penalise(member: Member, points: int, reason: str) -> LedgerEntry:
    """`reason` is a conduct key. Keep the entry: it is what an appeal reverses."""
    conduct.named(reason)
    if not 1 <= points <= rules.HIGHEST:
        message = _("A penalty takes from 1 to %(most)s points.") % {"most": rules.HIGHEST}
        raise Refused("bad_points", message, HTTPStatus.BAD_REQUEST)
    with editing([member.pk]) as reputations:
        return enter(reputations[member.pk], LedgerEntry.Kind.PENALTY, -points, reason=reason)


def reverse_penalty(penalty: LedgerEntry) -> LedgerEntry:
    """Gives back what the penalty really took. Doing it again changes nothing."""
    with editing([penalty.member_id]) as reputations:
        return LedgerEntry.objects.filter(reverses=penalty).first() or enter(
            reputations[penalty.member_id],
            LedgerEntry.Kind.PENALTY_REVERSED,
            -penalty.change,
            reason=penalty.reason,
            reverses=penalty,
        )
