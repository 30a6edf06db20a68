"""Dealing a round, scoring it, and ending the game."""

from games.cards.deck import hands_from
from games.cards.tricks import standings
from games.messages import Message, Player, say

from . import passing
from .cards import ALL_POINTS
from .state import HAND_SIZE, PLAYERS, State

USUAL_LOSS = 9  # points a round, for the player who is doing worst


def deal(state: State) -> State:
    hands = hands_from(state.decks[len(state.rounds)], PLAYERS, HAND_SIZE)
    state = state._replace(phase="pass", hands=hands, passed=((),) * PLAYERS, tricks=())
    return state if passing.direction(state)[1] else passing.begin_play(state)


def score(state: State, lines: list[Message]) -> State:
    scored = state.taken
    if ALL_POINTS in scored:
        lines.append(
            say(
                "%(player)s shoots the moon, and everyone else scores %(points)s.",
                player=Player(scored.index(ALL_POINTS)),
                points=ALL_POINTS,
            )
        )
        scored = tuple(ALL_POINTS - taken for taken in scored)
    rounds = (*state.rounds, state.with_jack(scored))
    state = state._replace(rounds=rounds, taken=(0,) * PLAYERS, jack=None)
    lines.append(standings(len(rounds), state.totals))
    if max(state.totals) < state.rules.limit:
        return deal(state)
    lines.append(say("A score has reached %(limit)s, so the game ends.", limit=state.rules.limit))
    return state._replace(phase="over", progress=100)


def with_progress(state: State) -> State:
    this_round = len(state.tricks) / HAND_SIZE
    played = len(state.rounds) + this_round
    to_come = max(1 - this_round, (state.rules.limit - max(state.scores)) / USUAL_LOSS)
    return state._replace(progress=max(state.progress, int(100 * played / (played + to_come))))
