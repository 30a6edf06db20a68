"""Everything that changes a reputation: games, thumbs, and a moderator's penalties.

A sealed thumb changes nothing that anyone else can see. A game's thumbs all take effect at once,
when it is too late to give one in return.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.queries import site_settings
from fairtable.foundation.concurrency.loops import surviving
from fairtable.foundation.database.locks import hold, save_held
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.tables.models import WALKED_OUT, Departure, Seat, Table, TableState
from reputation import conduct, queries, rules
from reputation.models import (
    GAINS,
    Ballot,
    CountedSeat,
    LedgerEntry,
    Reputation,
    StandingThumb,
    Thumb,
    Verdict,
)

Kind = LedgerEntry.Kind
MOST_BALLOTS_A_RUN = 50  # so that a backlog never holds up the clocks


def settle(table: Table, seats: Sequence[Seat]) -> None:
    """Count each seat whose game is over, once: a zombie at once, the others at the end."""
    people = {seat.member_id: seat for seat in seats if seat.member_id and seat.is_members}
    if len(people) < 2:
        return
    if (
        table.is_over
        and not all(seat.departure for seat in people.values())
        and not site_settings().hides_reputation
    ):
        closes_at = timezone.now() + timedelta(milliseconds=table.pace.thumbs_sealed_for)
        Ballot.objects.bulk_create(
            [Ballot(table=table, closes_at=closes_at)], ignore_conflicts=True
        )
    due = {member_id: seat for member_id, seat in people.items() if _counts(table, seat)}
    with _editing(due) as reputations:
        counted = set(CountedSeat.objects.filter(seat__in=seats).values_list("seat", flat=True))
        left = queries.last_leavings(
            [pk for pk, each in reputations.items() if each.games_since_leaving is not None]
        )
        again = {pk: seat for pk, seat in due.items() if seat.pk in counted}
        back = [reputations[pk] for pk, s in again.items() if s.has_returned and not s.departure]
        entries = _give_back_for_returning(back, table, left)
        due = {pk: seat for pk, seat in due.items() if pk not in again}
        stayers = [pk for pk, seat in due.items() if not seat.departure]
        lately = queries.lately(stayers, {*people}, left)
        for pk, seat in due.items():
            entries += _count(reputations[pk], seat, len(people) - 1, lately.get(pk), left.get(pk))
        CountedSeat.objects.bulk_create(CountedSeat(seat=seat) for seat in due.values())
        LedgerEntry.objects.bulk_create(entries)


def _counts(table: Table, seat: Seat) -> bool:
    # A suspended player loses no reputation for the seat, so an appeal has none to restore.
    if seat.departure == Departure.REMOVED:
        return False
    if seat.departure and table.has_no_clocks:
        return False
    return bool(seat.departure) or table.state == TableState.FINISHED


def _count(
    reputation: Reputation,
    seat: Seat,
    opponents: int,
    lately: rules.Lately | None,  # for a seat that stayed to the end
    last_left: LedgerEntry | None,
) -> list[LedgerEntry]:
    entries, late = [], seat.ran_out_of_time

    def add_row(kind: str, worth: int) -> int:
        about = last_left if last_left and kind == Kind.FORGIVEN else seat
        entries.append(reputation.count(kind, worth, table_id=about.table_id))
        return entries[-1].change

    if seat.in_same_absence:
        add_row(Kind.SAME_ABSENCE, 0)
    elif lately:
        rules.count_finishing(reputation, add_row, opponents, lately, late=late)
    elif seat.departure in WALKED_OUT:
        rules.count_leaving(reputation, add_row, seat.departure, late=late)
    else:
        rules.count_seat(reputation, add_row, late=late)
    return entries


def _give_back_for_returning(
    reputations: Collection[Reputation], table: Table, left: dict[int, LedgerEntry]
) -> list[LedgerEntry]:
    """Clean games at other tables may have brought it all back already."""
    here = LedgerEntry.objects.filter(member__in=[each.pk for each in reputations], table=table)
    entries = []
    for reputation in reputations:
        changes = {row.kind: row.change for row in here if row.member_id == reputation.pk}
        if Kind.EXPELLED not in changes or Kind.RETURNED in changes:
            continue
        reputation.games_left -= 1
        back = max(0, rules.back_on_returning(-sum(changes.values())))
        entries.append(reputation.count(Kind.RETURNED, back, table_id=table.pk))
        last_left = left.get(reputation.pk)
        if reputation.forgivable and last_left and last_left.table_id == table.pk:
            reputation.forgivable -= back
    return entries


@dataclass(frozen=True)
class Answer:
    about: Member
    verdict: str
    reason: str = ""


@transaction.atomic
def give_thumbs(giver: Member, table: Table, answers: Sequence[Answer]) -> None:
    """An answer replaces the giver's earlier one, for as long as the thumbs are sealed."""
    queries.require_reputation_shown(site_settings())
    ballot = Ballot.objects.select_for_update().filter(table=table).first()
    departures = dict(table.seats.filter(member__is_guest=False).values_list("member", "departure"))
    if giver.pk not in departures:
        message = _("Only those who played this game can give thumbs.")
        raise Refused("not_seated", message, HTTPStatus.FORBIDDEN)
    if departures[giver.pk]:
        message = _("You did not stay to the end of this game, so you cannot give thumbs.")
        raise Refused("zombie", message, HTTPStatus.FORBIDDEN)
    for answer in answers:
        if answer.about == giver or answer.about.pk not in departures:
            message = _("A thumb goes to one of the other players of this game.")
            raise Refused("not_an_opponent", message, HTTPStatus.BAD_REQUEST)
    if ballot is None:
        raise Refused("not_over", _("Thumbs are given once the game is over."))
    if not ballot.is_open:
        raise Refused("thumbs_final", _("The thumbs for this game are final."))
    for answer in answers:
        reason = conduct.named(answer.reason).key if answer.verdict == Verdict.DOWN else ""
        said = {"verdict": answer.verdict, "reason": reason}
        ballot.thumbs.update_or_create(giver=giver, receiver=answer.about, defaults=said)
    givers = sum(not departure for departure in departures.values())
    if ballot.thumbs.count() == givers * (len(departures) - 1):
        unseal(ballot)


def unseal_due_thumbs() -> None:
    sealed = Ballot.objects.filter(unsealed_at=None)
    due = sealed.filter(closes_at__lte=timezone.now()).order_by("closes_at")
    for table_id in list(due.values_list("pk", flat=True)[:MOST_BALLOTS_A_RUN]):
        with surviving(f"The thumbs of table {table_id}"), transaction.atomic():
            if ballot := sealed.select_for_update().filter(pk=table_id).first():
                unseal(ballot)


def unseal(ballot: Ballot) -> None:
    """The caller's transaction has locked the ballot."""
    # In an order that says nothing of who gave them. Red comes first, so that at the top of
    # the scale a green thumb still makes up for it.
    thumbs = list(ballot.thumbs.exclude(verdict=Verdict.NONE).order_by("verdict", "reason", "?"))
    people = {member_id for thumb in thumbs for member_id in (thumb.giver_id, thumb.receiver_id)}
    with _editing(people) as reputations:
        for thumb in thumbs:
            if thumb.verdict == Verdict.DOWN:
                reputations[thumb.giver_id].red_thumbs_given += 1
        for thumb in thumbs:
            _let_stand(thumb, reputations[thumb.giver_id], reputations[thumb.receiver_id])
    ballot.unsealed_at = timezone.now()
    ballot.save()
    live.publish(live.table_topic(ballot.table_id))


def _let_stand(thumb: Thumb, giver: Reputation, receiver: Reputation) -> None:
    between = {"giver_id": giver.pk, "receiver_id": receiver.pk}
    standing = StandingThumb.objects.filter(**between).first() or StandingThumb(**between)
    if standing.verdict == thumb.verdict or queries.is_outdated(thumb):
        return
    if thumb.verdict == Verdict.UP:
        _turn_green(standing, receiver)
    else:
        receiver.up -= standing.verdict == Verdict.UP
        receiver.down += 1
        cost = queries.red_thumb_cost(thumb, giver)
        standing.cost = -_enter(receiver, Kind.RED_THUMB, -cost, reason=thumb.reason).change
    standing.verdict = thumb.verdict
    standing.save()


def _turn_green(standing: StandingThumb, receiver: Reputation) -> None:
    receiver.up += 1
    if standing.verdict == Verdict.DOWN:
        receiver.down -= 1
        # Otherwise one member could drain another, by giving red and green in turn.
        _enter(receiver, Kind.RED_THUMB_LIFTED, standing.cost)
    if not standing.was_ever_green:
        gain = rules.limited_gain(rules.GREEN_THUMB_GAIN, queries.change_today(receiver.pk, *GAINS))
        _enter(receiver, Kind.GREEN_THUMB, gain)
    standing.cost, standing.was_ever_green = 0, True


@contextmanager
def _editing(member_ids: Iterable[int]) -> Iterator[dict[int, Reputation]]:
    """Lock the members' reputations, always in the same order, and save them afterwards."""
    ids = sorted(set(member_ids))
    with transaction.atomic(savepoint=False):
        Reputation.objects.bulk_create([Reputation(pk=pk) for pk in ids], ignore_conflicts=True)
        reputations = {each.pk: each for each in hold(Reputation.objects.filter(pk__in=ids))}
        yield reputations
        save_held(Reputation, reputations.values())


def penalise(member: Member, points: int, reason: str) -> LedgerEntry:
    """`reason` is a conduct key. Keep the entry: it is what an appeal reverses."""
    conduct.named(reason)
    if not 1 <= points <= rules.HIGHEST:
        message = _("A penalty takes from 1 to %(most)s points.") % {"most": rules.HIGHEST}
        raise Refused("bad_points", message, HTTPStatus.BAD_REQUEST)
    with _editing([member.pk]) as reputations:
        return _enter(reputations[member.pk], Kind.PENALTY, -points, reason=reason)


def reverse_penalty(penalty: LedgerEntry) -> None:
    """Gives back what the penalty really took. Doing it again changes nothing."""
    with _editing([penalty.member_id]) as reputations:
        if not LedgerEntry.objects.filter(reverses=penalty).exists():
            about = {"reason": penalty.reason, "reverses": penalty}
            _enter(reputations[penalty.member_id], Kind.PENALTY_REVERSED, -penalty.change, **about)


def _enter(reputation: Reputation, kind: str, worth: int, **about: Any) -> LedgerEntry:
    entry = reputation.count(kind, worth, **about)
    entry.save()
    return entry
