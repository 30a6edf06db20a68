"""What a seat knows: what the village has seen, its own card, and at the end the whole story."""

from functools import lru_cache
from random import Random

from games.contract import Json, Seat

from . import rules
from .roles import Role
from .rules import Choices, Spell, State


def view_of(state: State, seat: Seat | None) -> Json:
    return {**_public(state), "card": None if seat is None else _card(state, seat)}


@lru_cache(maxsize=4)  # each seat's view of a state is asked for in turn
def _public(state: State) -> Json:
    is_over = state.winner is not None
    return {
        "phase": "over" if is_over else "night" if state.is_night else "day",
        "number": state.number,
        "cast": {role.value: state.roles.count(role) for role in Role},
        "living": [*state.living],
        "roles": [
            role.value if is_over or owner not in state.living else None
            for owner, role in enumerate(state.roles)
        ],
        "deaths": [spell.died for spell in state.past],
        "votes": [] if state.is_night else _pairs(state.choices),
        "past_votes": [_pairs(day.choices) for day in state.days],
        "winner": None if state.winner is None else state.winner.name.lower(),
        "story": [_story(state, night) for night in state.nights] if is_over else None,
    }


def disguised(state: State, seat: Seat | None, rng: Random) -> State:
    if state.winner is not None:
        return state
    known = _known_to(state, seat)
    hidden = [other for other in state.living if other not in known]
    mixed = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    roles = tuple(state.roles[mixed.get(owner, owner)] for owner in range(len(state.roles)))
    choices = tuple(
        (who, rng.choice(rules.targets(state, who)) if state.is_night and who in hidden else target)
        for who, target in state.choices
    )
    return state._replace(seed=str(rng.random()), roles=roles, choices=choices)


def _known_to(state: State, seat: Seat | None) -> set[Seat]:
    if seat is None:
        return set()
    card = _card(state, seat)
    return {seat, *card["pack"], *(target for target, _ in card["seen"])}


def _card(state: State, seat: Seat) -> Json:
    """The seer learns nothing until dawn, when everyone has a reason to look at their card."""
    role = state.roles[seat]
    pack = state.wolves if role == Role.WOLF else []
    chosen = [target for night in state.nights for who, target in night.choices if who == seat]
    tonight = state.choices if state.is_night else ()
    seen = dict.fromkeys(chosen) if role == Role.SEER else {}
    return {
        "role": role.value,
        "pack": pack,
        "targets": rules.targets(state, seat),
        "tonight": [[who, target] for who, target in tonight if who == seat or who in pack],
        "chosen": chosen,
        "seen": [[target, target in state.wolves] for target in seen],
    }


def _story(state: State, night: Spell) -> Json:
    hunches = [(who, target) for who, target in night.choices if state.roles[who] == Role.VILLAGER]
    return {
        "attacked": rules.prey(state, night.choices),
        "shielded": rules.chosen_by(Role.HEALER, state, night.choices),
        "seen": rules.chosen_by(Role.SEER, state, night.choices),
        "guessed_right": sorted(who for who, target in hunches if target in state.wolves),
    }


def _pairs(choices: Choices) -> list[list[Seat | None]]:
    return [[seat, target] for seat, target in choices]
