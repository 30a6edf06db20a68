"""Allotments: plant shapes on a small plot, sell what is scarce, and keep the rest for the show."""

from collections.abc import Sequence
from random import Random
from typing import cast

from games.base import BaseGame
from games.contract import About, Json, Move, Seat
from games.levels import WithExpert
from games.messages import GameName, Message, say

from . import computer, rules, words
from .lesson import FirstSeason
from .moves import choice_in, move_of, why_not
from .rules import REST, SEASONS, WEEKS, Choice, State
from .view import state_in, view_of


class Allotments(BaseGame[State], WithExpert):
    about = About(
        key="allotments",
        name=GameName("Allotments"),
        players=range(1, 13),
        usual_players=4,
        minutes=15,
        summary=say("Plant your plot, sell what nobody else grows, and win at the village show."),
        credits=say("Designed for Fairtable, and balanced by computer play."),
        score_label=say("Coins"),
        list_order=45,
        has_daily_challenge=True,
        kinds_of_move=(("plant", say("Planting")), ("sell", say("Choosing what to sell"))),
    )
    lesson = FirstSeason()
    needs_numba = False

    def setup(self, players: int, seed: str) -> State:
        return rules.opening(players, seed)

    def to_move(self, state: State) -> Sequence[Seat]:
        waiting = (seat for seat, choice in enumerate(state.chosen) if choice is None)
        return () if state.is_over else tuple(waiting)

    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        return [*map(move_of, rules.choices(state, seat))]

    def legal_form(self, state: State, seat: Seat, move: Move) -> Move | None:
        return move if choice_in(move) in rules.choices(state, seat) else None

    def tidy(self, move: Move) -> Move:
        choice = choice_in(move)
        return move if choice is None else move_of(choice)

    def refusal(self, state: State, seat: Seat, move: Move) -> Message:
        return why_not(state, move)

    def play(self, state: State, seat: Seat, move: Move) -> State:
        return rules.play(state, seat, cast(Choice, choice_in(move)))

    def narrate(self, before: State, seat: Seat, move: Move, after: State) -> Sequence[Message]:
        return [*words.log_lines(before, after)]

    def disguise(self, state: State, seat: Seat | None, rng: Random) -> State:
        seen = state.weeks_seen
        return state._replace(
            packets=state.packets[:seen] + rules.packets_from(str(rng.random()))[seen:],
            chosen=tuple(
                choice if choice is None or each == seat else rng.choice(rules.choices(state, each))
                for each, choice in enumerate(state.chosen)
            ),
        )

    def reveals(self, before: State, after: State) -> bool:
        return all(choice is None for choice in after.chosen)

    def forced_move(self, state: State, seat: Seat) -> Move | None:
        is_full = not state.is_market and not state.land.free(state.plots[seat])
        return move_of(REST) if is_full else None

    def scores(self, state: State) -> Sequence[int]:
        return [*map(state.coins, range(len(state.plots)))]

    def progress(self, state: State) -> int:
        return 100 * (state.week + len(state.seasons)) // (WEEKS + SEASONS)

    def breakdown(self, state: State) -> Sequence[tuple[Message, Sequence[int]]]:
        rows: list[tuple[Message, Sequence[int]]] = []
        for market, show, season in zip(words.MARKETS, words.SHOWS, state.seasons, strict=False):
            rows.append((market, [each.market for each in season.takings]))
            rows.append((show, [sum(each.show) for each in season.takings]))
        return rows or super().breakdown(state)

    def computer_move(self, view: Json, seat: Seat, rng: Random) -> Move:
        return move_of(computer.normal_choice(state_in(view), seat, rng))

    def easy_move(self, view: Json, seat: Seat, rng: Random) -> Move:
        return move_of(computer.easy_choice(state_in(view), seat, rng))

    view = show = staticmethod(view_of)  # `options` has the legal moves
