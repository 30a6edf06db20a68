"""Checks of sides, phases, channels and typed moves. Each docstring is shown to the author."""

import json
import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, cast

from games.abilities import abilities_of
from games.conformance.trial import LONGEST_GAME, NotApplicable, Trial, refusal, require, short
from games.contract import (
    MOST_SECRET_BYTES,
    TABLE_CHAT,
    AnyGame,
    CanBeDisguised,
    HasTypedMoves,
    Move,
    Seat,
)
from games.messages import Message
from games.optional import (
    chat_channels,
    optional_movers,
    set_up,
    sides_at_the_end,
    timed_phase,
    words_in,
)
from games.venue import Venue

PLATFORM_BYTES = 600  # of MOST_SECRET_BYTES, for a seat's channels and the like
SHORTEST_WORD_SOUGHT = 3


def a_side_wins_or_loses_together(trial: Trial) -> None:
    """`result` must give all the seats of a side one rank, and fixed partners one score too."""
    game = trial.game
    if not (game.about.sides or abilities_of(game).has_secret_sides):
        raise NotApplicable
    for state in trial.states(10):
        result = game.result(state)
        sides = sides_at_the_end(game, state, len(result.ranks))
        require(len(sides) == len(result.ranks), f"The sides are {sides}.")
        shared = [result.ranks, result.scores] if game.about.sides else [result.ranks]
        is_shared = len({*zip(sides, *shared, strict=True)}) == len({*sides})
        require(is_shared, f"The sides are {sides}, and the result is {result}.")


def a_phase_ends_when_its_time_is_up(trial: Trial) -> None:
    """The site then makes a `neutral_move` for each seat that owes one. That must lead to a phase
    with another number, to none, or to the end. A phase lasts a whole number of seconds."""
    game = trial.game
    if not abilities_of(game).has_phases:
        raise NotApplicable
    for state, _, _ in trial.turns(15):
        if (phase := timed_phase(game, state)) is None:
            continue
        is_proper = type(phase.number) is type(phase.seconds) is int and phase.seconds > 0
        require(is_proper, f"The phase is {phase}.")
        later, made = state, 0
        while (due := game.to_move(later)) and _number(game, later) == phase.number:
            require((made := made + 1) < LONGEST_GAME // 5, f"Phase {phase.number} never ends.")
            later = game.apply(later, due[0], game.neutral_move(later, due[0])).state


def channels_and_private_lines_name_real_seats(trial: Trial) -> None:
    """A channel has a key of its own, of up to 20 small letters, and a label made with say().
    Its writers and listeners, and those whom a line is `only_for`, are seats of the game."""
    game, is_used = trial.game, abilities_of(trial.game).has_channels
    for state, seat, move in trial.turns(50):
        seats, channels = {*trial.seats(state)}, chat_channels(game, state)
        require(len({each.key for each in channels}) == len(channels), "Two have the same key.")
        for each in channels:
            require(re.fullmatch("[a-z_]{1,20}", each.key), f"A key is {short(each.key)}.")
            require(isinstance(each.label, Message), f"The label of {each.key} is no message.")
            require({*each.writers, *each.listeners} <= seats, f"{short(each)} has a stray seat.")
        for line in game.apply(state, seat, move).log:
            is_used |= line.readers is not None
            require({*(line.readers or ())} <= seats, f"“{line}” is only for {line.readers}.")
    if not is_used:
        raise NotApplicable


def the_table_itself_gives_no_secret_away(trial: Trial) -> None:
    """Everyone sees who may move, the phase's time and the version, and a seat sees its channels
    and its own lines of the log. None of them may change with what `disguise` changes. So at
    night, let every living player make a move, whether or not it has an effect."""
    game, able, rng = trial.game, abilities_of(trial.game), Random(5)
    if not (able.has_secret_sides or able.has_phases or able.has_channels):
        raise NotApplicable
    if not able.can_be_disguised:
        require(not able.has_secret_sides, "A game with secret sides needs `disguise`.")
        raise NotApplicable
    for state, mover, move in trial.turns(40):
        for seat in trial.viewers(state):
            other = cast(CanBeDisguised[Any], game).disguise(state, seat, rng)
            seen, other_seen = _table_as_seen(game, state, seat), _table_as_seen(game, other, seat)
            for part in seen:
                require(seen[part] == other_seen[part], f"`{part}` tells seat {seat} a secret.")
            if seat == mover or refusal(game, other, mover, move):
                continue
            steps = [game.apply(each, mover, move) for each in (state, other)]
            # The move that ends a phase may rightly reveal something.
            if all(_goes_on(game, state, step.state) for step in steps):
                told, other_told = (_read_by(seat, step.log) for step in steps)
                require(told == other_told, f"Seat {seat} reads {told} or {other_told}.")


def a_secret_role_fits_in_the_padding(trial: Trial) -> None:
    """The site pads every view to one size, so that no role shows in the network's traffic. What a
    seat is sent beyond a spectator's view, with its moves and its lines, must fit that padding."""
    game = trial.game
    if not abilities_of(game).has_secret_sides:
        raise NotApplicable
    for state, mover, move in trial.turns(20):
        step = game.apply(state, mover, move)
        sizes = [
            _bytes(game.view(step.state, seat))
            + _bytes([] if seat is None else game.legal_moves(step.state, seat))
            + _bytes(_read_by(seat, step.log))
            for seat in [None, *trial.seats(state)]
        ]
        extra = max(sizes) - sizes[0]
        fits = extra <= MOST_SECRET_BYTES - PLATFORM_BYTES or not game.to_move(step.state)
        require(fits, f"A seat is sent {extra:,} bytes more than a spectator.")


def typed_words_can_be_withheld(trial: Trial) -> None:
    """A view must wrap another seat's words in `typed`, and the log must not quote them, or they
    would reach a member who has blocked their author. `sample_move` must type some words."""
    game, typed = _with_typed_moves(trial), False
    for played in trial.samples:
        known = json.dumps(game.view(played.states[0], None), ensure_ascii=False)
        words: set[str] = set()
        for index, (state, seat, move) in enumerate(played.steps):
            words |= {word for word in _sought(game, move) if word not in known}
            shown = [str(line) for line in game.apply(state, seat, move).log]
            shown += _unwrapped(game.view(played.states[index + 1], None))
            quoted = [word for word in words if any(_quotes(text, word) for text in shown)]
            require(not quoted, f"{short(quoted)} is shown without `typed`.")
        typed |= bool(words)
    require(typed, "No move of the sample games had any words.")


def a_game_replays_without_a_members_words(trial: Trial) -> None:
    """When an account is deleted, `without_words` must give a game with the same movers and the
    same result, in which no word is left that only those seats typed."""
    game = _with_typed_moves(trial)
    for played in trial.samples:
        moves, seats = played.moves, trial.seats(played.states[0])
        for gone in (seats[:1], seats[:3], seats):  # one account after another
            moves = [*cast(HasTypedMoves[Any], game).without_words(played.states[0], moves, gone)]
            require([s for s, _ in moves] == [s for s, _ in played.moves], "The movers differ.")
            state = played.states[0]
            for seat, move in moves:
                state = game.apply(state, seat, json.loads(json.dumps(move))).state
            require(game.result(state) == game.result(played.states[-1]), "The result differs.")
            theirs, others = (
                {
                    w
                    for s, move in played.moves
                    if (s in gone) == is_gone
                    for w in _sought(game, move)
                }
                for is_gone in (True, False)
            )
            left = {word for _, move in moves for word in _sought(game, move)} & (theirs - others)
            require(not left, f"{short(left)} is still there.")


def any_language_and_any_list_will_do(trial: Trial) -> None:
    """A site may have a language that the game lacks, and a club's list may be of any length."""
    game, about = trial.game, trial.game.about
    if not about.needs_venue:
        raise NotApplicable
    for language, length in (("fr", 1), ("xx", 0), ("en", 200)):
        entries = tuple(f"100% <é> {number}" for number in range(length))
        venue = Venue(language, {each.key: entries for each in about.club_lists if entries})
        state = opening = set_up(game, about.usual_players, "venue", trial.options, venue)
        fields = {"seed": "venue", "options": dict(trial.options), "venue": venue.as_json()}
        again = game.from_record({**game.to_record(opening, []), **fields})
        require(again == opening, "`from_record` does not read the record's `venue`.")
        for _move in range(LONGEST_GAME):
            if not (due := game.to_move(state)):
                break
            step = game.apply(state, due[0], game.neutral_move(state, due[0]))
            state = step.state
            _read_by(None, step.log)  # a % in an entry must not break a line


def _number(game: AnyGame, state: Any) -> int | None:
    phase = timed_phase(game, state)
    return None if phase is None else phase.number


def _goes_on(game: AnyGame, before: Any, after: Any) -> bool:
    number = _number(game, before)
    return number is not None and bool(game.to_move(after)) and _number(game, after) == number


def _table_as_seen(game: AnyGame, state: Any, seat: Seat | None) -> dict[str, object]:
    channels = chat_channels(game, state)
    return {
        "optional_movers": sorted(optional_movers(game, state)),
        "timed_phase": timed_phase(game, state),
        "chat_channels": [
            each.key
            for each in channels
            if seat in each.writers or seat in each.listeners or each.key == TABLE_CHAT
        ],
    }


def _read_by(seat: Seat | None, lines: Sequence[Message]) -> list[str]:
    return [str(line) for line in lines if line.readers is None or seat in line.readers]


def _bytes(sent: object) -> int:
    return len(json.dumps(sent, separators=(",", ":"), ensure_ascii=False).encode())


def _with_typed_moves(trial: Trial) -> AnyGame:
    if not abilities_of(trial.game).has_typed_moves:
        raise NotApplicable
    return trial.game


def _sought(game: AnyGame, move: Move) -> list[str]:
    return [word for word in words_in(game, move) if len(word) >= SHORTEST_WORD_SOUGHT]


def _quotes(text: str, word: str) -> bool:
    return word in text and bool(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text))


def _unwrapped(shown: Any) -> Iterator[str]:
    if isinstance(shown, str):
        yield shown
    elif isinstance(shown, list):
        for each in shown:
            yield from _unwrapped(each)
    elif isinstance(shown, dict):
        is_wrapped = "typed_by" in shown
        yield from _unwrapped([v for k, v in shown.items() if not (is_wrapped and k == "text")])


CHECKS = (
    a_side_wins_or_loses_together,
    a_phase_ends_when_its_time_is_up,
    channels_and_private_lines_name_real_seats,
    the_table_itself_gives_no_secret_away,
    a_secret_role_fits_in_the_padding,
    typed_words_can_be_withheld,
    a_game_replays_without_a_members_words,
    any_language_and_any_list_will_do,
)
