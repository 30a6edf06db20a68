"""Taking a player's last move back, with all that followed it. `proposals` gets the consent."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from fairtable.foundation.refused import Refused
from fairtable.play.referee import endings, turns
from fairtable.play.state.draft import Draft
from fairtable.play.state.snapshot import Footprint, Snapshot, Trail
from games.contract import Completes
from games.messages import Player, say
from games.optional import forced_move

# Limit: Take-backs | {MOST_TAKE_BACKS} in a game
MOST_TAKE_BACKS = 200


def is_possible(snapshot: Snapshot, seat: int) -> bool:
    """Views ask on every move, so this words no reason."""
    own = snapshot.device_of(seat)
    return (
        any(each.seat in own for each in snapshot.trail)
        and not snapshot.is_paused
        and not _are_used_up(snapshot)
        and not _may_someone_return(snapshot)
    )


def require_possible(snapshot: Snapshot, seat: int) -> None:
    if is_possible(snapshot, seat):
        return
    snapshot.require_running()
    if not snapshot.terms.has_take_backs:
        raise Refused("no_take_backs", _("Moves cannot be taken back at this table."))
    if _are_used_up(snapshot):
        message = _("A game can have %(most)s take-backs, and this one has had them.")
        raise Refused("too_many", message % {"most": MOST_TAKE_BACKS})
    if _may_someone_return(snapshot):
        message = _("No move can be taken back while an absent player may still return.")
        raise Refused("no_take_back", message)
    raise Refused(
        "no_take_back",
        _(
            "You have no move that can be taken back. "
            "A move stands once something hidden has been shown, or a die thrown."
        ),
    )


def take_back(draft: Draft, proposer: int) -> None:
    """On a shared device, it is the move of whoever moved last there."""
    undone = _moves_to_undo(draft.snapshot, proposer)
    seat = undone[0].seat
    for each in range(len(draft.snapshot.proceedings.seats)):
        _wind_back(draft, each, undone)
    draft.go_back(len(undone))
    version, time = draft.snapshot.version, draft.time
    sheltered = time + draft.snapshot.pace.shelter_after_take_back
    draft.set_proceedings(
        proposal=None,
        moved_at=time,
        sheltered_until=max(sheltered, draft.snapshot.proceedings.sheltered_until),
    )
    draft.remark(say("%(player)s takes a move back.", player=Player(seat)))
    # Called on first, so that the site does not make the same move again for them.
    if seat in draft.snapshot.terms.rules.to_move(draft.snapshot.position):
        _call_again(draft, seat)
    for each in range(len(draft.snapshot.proceedings.seats)):
        draft.set_seat(each, own_move_version=version, called_at_version=version)
    turns.go_on(draft)


def _moves_to_undo(snapshot: Snapshot, seat: int) -> Trail:
    """From the seat's last real choice: a forced move would only be made again."""
    rules, trail = snapshot.terms.rules, snapshot.trail
    ordered = {version for version, _value in snapshot.proceedings.seats[seat].used_orders.values()}

    def was_chosen(made: Footprint) -> bool:
        _version, by, _completes, position = made
        is_forced = by in rules.to_move(position) and forced_move(rules, position, by)
        return not is_forced and made.version - 1 not in ordered

    own = [index for index, made in enumerate(trail) if made.seat in snapshot.device_of(seat)]
    return trail[next((index for index in reversed(own) if was_chosen(trail[index])), own[-1]) :]


def _wind_back(draft: Draft, seat: int, undone: Trail) -> None:
    """Its undone moves give up the time that they earned, and give back the orders they used."""
    own = [made for made in undone if made.seat == seat]
    if not own:
        return
    endings.stop_clock(draft, seat, Completes.NOTHING)
    sitting, pace = draft.seat(seat), draft.snapshot.pace
    clock = sitting.clock
    if pace.control and not pace.is_turn_based:
        for made in own:
            clock = clock.without_earnings(pace.control, made.completes)
    if sitting.time_at_move and (seat == undone[0].seat or not pace.is_turn_based):
        clock = clock.at_most(sitting.time_at_move.left)
    used = sitting.used_orders
    # The first of the moves is for its player to choose again, even if an order made it.
    unused = {key: value for key, (version, value) in used.items() if version >= undone[0].version}
    draft.set_seat(
        seat,
        clock=clock,
        orders=unused | sitting.orders,
        used_orders={key: use for key, use in used.items() if key not in unused},
    )


def _call_again(draft: Draft, seat: int) -> None:
    """The limit for this move goes on from where it was."""
    turns.call_on(draft, seat, aware=False)
    sitting = draft.seat(seat)
    if sitting.time_at_move and not draft.snapshot.pace.is_turn_based:
        bar_since = draft.time - sitting.time_at_move.bar_used
        draft.set_seat(seat, clock=replace(sitting.clock, bar_since=bar_since))


def _are_used_up(snapshot: Snapshot) -> bool:
    last = snapshot.proceedings.last_take_back
    return last is not None and last.count >= MOST_TAKE_BACKS


def _may_someone_return(snapshot: Snapshot) -> bool:
    """They cannot be asked, and their stand-in's turns count against them."""
    return any(sitting.may_return for sitting in snapshot.proceedings.seats)
