"""A game as a record, and the checks of what a record claims."""

from collections import Counter
from collections.abc import Sequence

from games.claims import check_claim, check_final, claims_in
from games.contract import BadRecord, IllegalMove, Json, Move, Seat
from games.optional import options_field, options_in

from . import turns
from .chains import CHAINS, KEYS
from .house_rules import OPTIONS, HouseRules
from .moves import apply, read_tile
from .scoring import net_worths
from .state import State
from .tiles import LABELS, Tile

PLAYERS = range(2, 7)


def to_record(opening: State, moves: Sequence[tuple[Seat, Move]]) -> Json:
    state, actions = opening, []
    for seat, move in moves:
        state = apply(state, seat, move).state
        after = {"after": _position(state)} if move["type"] == "buy" else {}
        actions.append({"seat": seat, **move, **after})
    bag = [LABELS[tile] for tile in opening.bag]
    final = {"final": {"cash": list(net_worths(state))}} if state.phase == "over" else {}
    options = options_field(opening.rules.as_options())
    return {"players": opening.players, **options, "bag": bag, "actions": actions, **final}


def from_record(record: Json) -> State:
    players = record.get("players")
    if type(players) is not int or players not in PLAYERS:
        raise BadRecord(f"`players` must be a whole number from {PLAYERS[0]} to {PLAYERS[-1]}.")
    rules = HouseRules.of(options_in(record, OPTIONS))
    return turns.deal(players, _read_bag(record.get("bag")), rules)


def check_action(state: State, action: Json) -> None:
    if claims := claims_in(action, "after"):
        for name, actual in _position(state).items():
            if name in claims:
                check_claim(f"after.{name}", _without_zeros(claims[name]), actual)


def check_ending(state: State, record: Json) -> None:
    check_final(record, state.phase == "over", "cash", net_worths(state))


def _position(state: State) -> Json:
    return {
        "cash": [purse.cash for purse in state.purses],
        "shares": [_by_key(held) for held in zip(*state.holdings, strict=True)],
        "sizes": _by_key([state.board.size(chain) for chain in CHAINS]),
    }


def _by_key(counts: Sequence[int]) -> dict[str, int]:
    return {key: count for key, count in zip(KEYS, counts, strict=True) if count}


def _without_zeros(claim: object) -> object:
    """Counts by chain, or a list of them, as `_by_key` would write them."""

    def plain(counts: object) -> object:
        if not isinstance(counts, dict):
            return counts
        return {key.lower(): count for key, count in counts.items() if count != 0}

    return [plain(counts) for counts in claim] if isinstance(claim, list) else plain(claim)


def _read_bag(labels: object) -> list[Tile]:
    if not isinstance(labels, list) or len(labels) != len(LABELS):
        raise BadRecord(f"`bag` must list all {len(LABELS)} tiles.")
    bag = []
    for index, label in enumerate(labels):
        try:
            bag.append(read_tile(label))
        except IllegalMove as refusal:
            raise BadRecord(f"`bag[{index}]`: {refusal.reason}") from None
    [(tile, times)] = Counter(bag).most_common(1)
    if times > 1:
        raise BadRecord(f"`bag` holds {LABELS[tile]} more than once.")
    return bag
