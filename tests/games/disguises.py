"""For each game: another state that a given seat must be unable to tell from this one."""

from itertools import islice


def _redeal(piles, rng):
    pieces = [piece for pile in piles for piece in pile]
    rng.shuffle(pieces)
    rest = iter(pieces)
    return [tuple(islice(rest, len(pile))) for pile in piles]


def acquire(state, seat, rng):
    others = [other for other in range(state.players) if other != seat]
    bag, *dealt = _redeal([state.bag[state.drawn :], *(state.hands[s] for s in others)], rng)
    hands = dict(enumerate(state.hands)) | dict(zip(others, dealt, strict=True))
    [drawn] = _redeal([state.bag[: state.drawn]], rng)
    return state._replace(bag=drawn + bag, hands=tuple(hands.values()))


def hearts(state, seat, rng):
    others = [other for other in range(4) if other != seat]
    hands, passed = list(state.hands), list(state.passed)
    if state.phase == "pass":
        dealt = _redeal([pile[s] for s in others for pile in (hands, passed)], rng)
        for index, other in enumerate(others):
            hands[other], passed[other] = dealt[2 * index : 2 * index + 2]
    else:
        giver = seat is not None and (seat - (1, 3, 2, 0)[len(state.rounds) % 4]) % 4
        for other, hand in zip(others, _redeal([hands[s] for s in others], rng), strict=True):
            hands[other] = hand
            if seat is None or other != giver:
                passed[other] = tuple(rng.sample(range(52), len(passed[other])))
    decks = tuple(_redeal([deck], rng)[0] for deck in state.decks)
    return state._replace(decks=decks, hands=tuple(hands), passed=tuple(passed))


def nothing_is_hidden(state, seat, rng):
    return state


DISGUISES = {"acquire": acquire, "hearts": hearts, "reversi": nothing_is_hidden}
