"""For each game: another state that a given seat must be unable to tell from this one."""

from games.registry import GAMES


def nothing_is_hidden(state, seat, rng):
    return state


DISGUISES = {key: getattr(game, "disguise", nothing_is_hidden) for key, game in GAMES.items()}
