"""Checks of what views and the log give away. Each docstring is shown to the author."""

import json
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, cast

from games import messages
from games.abilities import abilities_of
from games.conformance.trial import NotApplicable, Trial, refusal, require, short
from games.contract import CanBeDisguised, Json, Seat, Step
from games.messages import Message
from games.optional import can_be_taken_back, forced_move, known_to, turn_number

LARGEST_VIEW = 30_000  # characters of JSON


def views_are_small_plain_json(trial: Trial) -> None:
    """A whole view goes to every player after every move. It must be a dict with strings for
    keys, and lists in place of tuples and sets."""
    for state in trial.states(15):
        for seat in trial.viewers(state):
            view = trial.game.view(state, seat)
            text = json.dumps(view, separators=(",", ":"), allow_nan=False)
            require(isinstance(view, dict), "The view is not a dict.")
            require(json.loads(text) == view, f"JSON changes the view {short(view)}.")
            require(len(text) < LARGEST_VIEW, f"A view has {len(text):,} characters.")


def log_lines_can_be_stored_and_spoken(trial: Trial) -> None:
    """Make each line with say(). Its parameters are strings, whole numbers, Player, Money, other
    messages, or lists of those. Write a percent sign as %%."""
    for state, seat, move in trial.turns(200):
        step = trial.game.apply(state, seat, move)
        for line in step.log:
            require(isinstance(line, Message), f"{short(line)} was not made with say().")
            stored = messages.from_json(json.loads(json.dumps(messages.to_json(line))))
            require(messages.Voice().speak(stored) == str(line), f"Storing changes “{line}”.")
            if line.details:
                has_count = turn_number(trial.game, state) is not None
                require(has_count, "A line has `details`, so the game needs `turn_number`.")


def the_seed_stays_secret(trial: Trial) -> None:
    """Whoever knows the seed knows every shuffle and every die to come. Leave it out of views and
    of the log. The site shows it once the game is over."""
    game = trial.game
    if not game.about.has_chance:
        raise NotApplicable
    for state, seat, move in trial.turns(10):
        shown = [game.view(state, viewer) for viewer in trial.viewers(state)]
        told = repr(shown) + repr(game.apply(state, seat, move).log)
        require(not any(played.seed in told for played in trial.samples), "The seed is shown.")


def a_seat_learns_nothing_that_it_may_not_know(trial: Trial) -> None:
    """`disguise` changes all that is hidden from a seat, so nothing that the seat is told may
    change with it: its view, its moves, the reasons for refusals, or the game's progress."""
    game, rng, disguise = trial.game, Random(2), _disguise_of(trial)
    pool, changed = [move for _, move in trial.samples[0].moves], False
    for state, _, _ in trial.turns(30):
        for seat in trial.viewers(state):
            other = disguise(state, seat, rng)
            who = "a spectator" if seat is None else f"seat {seat}"
            changed |= other != state
            leaked = _differences(game.view(state, seat), game.view(other, seat))
            require(not leaked, f"The view of {who} gives something away in: {', '.join(leaked)}.")
            require(game.progress(other) == game.progress(state), "`progress` gives it away.")
            require(game.to_move(other) == game.to_move(state), "`to_move` gives it away.")
            if seat is None or seat not in game.to_move(state):
                continue
            same = game.legal_moves(other, seat) == game.legal_moves(state, seat)
            require(same, f"The legal moves of {who} give it away.")
            for move in rng.choices(pool, k=5):
                same = refusal(game, other, seat, move) == refusal(game, state, seat, move)
                require(same, f"The answer to {short(move)} gives it away.")
    if not changed:
        raise NotApplicable("`disguise` changed nothing, so nothing was compared.")


def the_log_tells_no_more_than_a_spectator_sees(trial: Trial) -> None:
    """Everyone reads the log. Two moves that look the same to a spectator must have the same
    lines: write "draws a card", and do not name it."""
    game, rng, disguise = trial.game, Random(3), _disguise_of(trial)
    for state, seat, move in trial.turns(150):
        other = disguise(state, None, rng)
        listed, step = game.legal_moves(other, seat), game.apply(state, seat, move)
        for other_move in [move] if move in listed else listed[:1]:
            if refusal(game, other, seat, other_move):
                continue  # the disguise broke a rule, as by moving a card that must be led
            other_step = game.apply(other, seat, other_move)
            if game.view(other_step.state, None) == game.view(step.state, None):
                told, other_told = _lasting(step.log), _lasting(other_step.log)
                require(told == other_told, f"The log says {told} or {other_told}.")


def a_forced_move_is_forced_for_all_to_see(trial: Trial) -> None:
    """The site makes a `forced_move` at once, which everyone can tell. It must be the seat's only
    move, and must be forced whatever is hidden from a spectator."""
    game, rng = trial.game, Random(4)
    if not abilities_of(game).has_forced_moves:
        raise NotApplicable
    disguise = _disguise_of(trial) if abilities_of(game).can_be_disguised else None
    for state, seat, _ in trial.turns(150):
        if (forced := forced_move(game, state, seat)) is not None:
            is_only = list(game.legal_moves(state, seat)) == [forced]
            require(is_only, f"{short(forced)} is not the only move of seat {seat}.")
        other = disguise(state, None, rng) if disguise else state
        if game.legal_moves(other, seat):  # a disguise can leave a seat nothing to play
            is_alike = (forced_move(game, other, seat) is None) == (forced is None)
            require(is_alike, "Whether the move is forced depends on something hidden.")


def a_take_back_teaches_nobody_anything(trial: Trial) -> None:
    """Players may take back a move for which `reveals` is false. Whatever is hidden from a seat,
    that seat must then be told the same after the move. Playing a card, drawing one and throwing
    a die all reveal something."""
    game, rng, abilities = trial.game, Random(5), abilities_of(trial.game)
    if not abilities.can_take_back:
        raise NotApplicable
    if game.about.has_secrets or game.about.has_chance:
        require(abilities.can_be_disguised, "A game with `reveals` needs `disguise` too.")
    disguise = _disguise_of(trial)

    def told(step: Step[Any], viewer: Seat | None) -> object:
        lines = [line for line in step.log if line.readers is None or viewer in line.readers]
        return known_to(game, step.state, viewer), [*map(messages.to_json, lines)]

    for state, seat, move in trial.turns(60):
        step = game.apply(state, seat, move)
        if not game.to_move(step.state) or not can_be_taken_back(game, state, step.state):
            continue
        for viewer in trial.viewers(state, seat):
            other, seen = disguise(state, viewer, rng), told(step, viewer)
            # Someone who cannot tell which move it was may think of any that looks the same.
            tried = [move] if viewer == seat else [move, *game.legal_moves(other, seat)]
            steps = (game.apply(other, seat, m) for m in tried if not refusal(game, other, seat, m))
            alike = next((each for each in steps if told(each, viewer) == seen), None)
            who = "a spectator" if viewer is None else f"seat {viewer}"
            require(alike, f"{short(move)} shows {who} something, and could be taken back.")
            is_alike = alike and can_be_taken_back(game, other, alike.state)
            require(is_alike, f"`reveals` depends on something hidden from {who}.")


def _disguise_of(trial: Trial) -> Callable[[Any, Seat | None, Random], Any]:
    if abilities_of(trial.game).can_be_disguised:
        return cast(CanBeDisguised[Any], trial.game).disguise
    if trial.game.about.has_secrets:
        raise NotApplicable(
            "Give the game a `disguise` method to have this checked. "
            "If it hides nothing, set `has_secrets=False` in its About."
        )
    raise NotApplicable


def _differences(view: Json, other: Json) -> list[str]:
    return sorted(key for key in view.keys() | other.keys() if view.get(key) != other.get(key))


def _lasting(lines: Sequence[Message]) -> list[str]:
    """The lines for everyone, without their details, which show a secret for a moment."""
    return [str(line) for line in lines if line.readers is None]


CHECKS = (
    views_are_small_plain_json,
    log_lines_can_be_stored_and_spoken,
    the_seed_stays_secret,
    a_seat_learns_nothing_that_it_may_not_know,
    the_log_tells_no_more_than_a_spectator_sees,
    a_forced_move_is_forced_for_all_to_see,
    a_take_back_teaches_nobody_anything,
)
