"""Moves that hold a member's own words: who may write them, who reads them, and their erasure."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from http import HTTPStatus

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.permissions import require_right_to_write
from fairtable.foundation.background import jobs
from fairtable.foundation.refused import Refused
from fairtable.foundation.texts import is_writable
from fairtable.tables import history, typed_words
from fairtable.tables.events import GameEnded
from fairtable.tables.models import Seat, Table
from fairtable.tables.moves import moves_at
from fairtable.talk.blocks.models import Block
from games.abilities import abilities_of
from games.contract import AnyGame, Move
from games.optional import words_in

ERASING_JOB = "erase typed words"


def require_may_type(member: Member, rules: AnyGame, move: Move) -> None:
    """For a move that the rules have accepted."""
    if not abilities_of(rules).has_typed_moves:
        return
    if not (typed := "".join(words_in(rules, rules.tidy(move)))):
        return
    if len(typed) > typed_words.MOST_TYPED:
        message = _("Write at most %(most)s characters. This has %(length)s.")
        figures = {"most": typed_words.MOST_TYPED, "length": len(typed)}
        raise Refused("too_long", message % figures, HTTPStatus.BAD_REQUEST)
    if not is_writable(typed):
        message = _("The text holds a control character that cannot be shown.")
        raise Refused("bad_text", message, HTTPStatus.BAD_REQUEST)
    require_right_to_write(member)


@dataclass(frozen=True)
class Unread:
    """The seats whose words are withheld at one table.

    A block works one way here. If the blocked could not read the blocker's words, a player could
    keep theirs from being judged by blocking everyone.
    """

    by_all: frozenset[int] = frozenset()
    by_member: Mapping[int | None, set[int]] = field(default_factory=dict)

    def by(self, reader: Member | None) -> frozenset[int]:
        return self.by_all.union(self.by_member.get(reader.pk if reader else None, ()))


def unread_at(table_id: str, rules: AnyGame) -> Unread:
    if not abilities_of(rules).has_typed_moves:
        return Unread()
    seats = Seat.objects.filter(table=table_id).exclude(number=None).exclude(member=None)
    rows = list(seats.values_list("member", "number", "words_hidden"))
    number_of = {member: number or 0 for member, number, _is_hidden in rows}
    blocked: defaultdict[int | None, set[int]] = defaultdict(set)
    for blocker, other in Block.objects.filter(blocked__in=number_of).values_list(
        "member", "blocked"
    ):
        blocked[blocker].add(number_of[other])
    return Unread(
        frozenset(number or 0 for _member, number, is_hidden in rows if is_hidden), blocked
    )


def forget(member: Member) -> None:
    """For a deleted account. Its words are withheld at once, and erased game by game."""
    played = member.seats.exclude(table__seed="").select_related("table")
    typed = [seat for seat in played.iterator() if typed_words.can_have_words(seat.table)]
    typed_words.set_hidden(Seat.objects.filter(pk__in=[seat.pk for seat in typed]), True)
    for seat in typed:
        jobs.enqueue(ERASING_JOB, jobs.Queue.ORDINARY, {"table_id": seat.table_id})


def erase_after_game(event: GameEnded) -> None:
    """Someone may have left the game, and deleted their account while it went on."""
    erase(event.table_id)


def erase(table_id: str) -> None:
    """Rewrites a game that is over without the words of the members who are gone."""
    gone = Seat.objects.filter(table=table_id, words_hidden=True, member__deleted_at__isnull=False)
    if not gone.exists():
        return
    with transaction.atomic():
        table = Table.objects.select_for_update(no_key=True).get(id=table_id)
        if not table.is_over:
            return
        rows = list(moves_at(table))
        made = [(row.seat, row.move) for row in rows]
        cleaned = history.without_words(table, made, {seat.number or 0 for seat in gone})
        for row, (_seat, move) in zip(rows, cleaned, strict=True):
            if move != row.move:
                row.move = move
                row.save(update_fields=["move"])
        # Each process then plays the game again, and lets go of the position that it remembers.
        Table.objects.filter(id=table_id).update(revision=F("revision") + 1)
