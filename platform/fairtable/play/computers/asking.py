"""What the site asks of the thinking processes. `games.tools.thinker` is the other end."""

import time
from collections.abc import Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import timedelta
from math import inf
from typing import NamedTuple, TypeAlias

from django.conf import settings
from django.utils import timezone

from fairtable.foundation.background.jobs import Queue
from fairtable.foundation.background.models import Job
from fairtable.play.computers.pool import POOL, ThinkingFailed, Urgency
from fairtable.tables import history
from fairtable.tables.models import Table, TableState
from fairtable.tables.moves import moves_at
from games import messages
from games.contract import AnyGame, Json, Move
from games.levels import needs_numba
from games.search import cache
from games.tools.registry import GAMES

THINKING_SECONDS = 1.0
SECOND_LOOK_SECONDS = 0.6  # a review spends from 0.02 to 0.2 on a move
MOVE_PATIENCE_SECONDS = 5  # enough to start a child as well
HINT_PATIENCE_SECONDS = 30  # there is no other player to fall back on
REVIEW_PATIENCE_SECONDS = 60
ASK_AGAIN_SECONDS = 0.05
# For its jobs. Many, since they are long, and each restart that interrupts one uses up a try.
RETRY_SECONDS = (2, 2, 3, 5, 10, 20, 30)
COMPILE_AFTER, COMPILE_UNTIL = timedelta(seconds=30), timedelta(minutes=5)  # from a game's start

Moves: TypeAlias = Sequence[tuple[int, Move]]

_compiling_begun: set[str] = set()


class Advice(NamedTuple):
    move: Move
    words: messages.Param


def is_switched_on() -> bool:
    return bool(settings.THINKING_PROCESSES)


def can_search(game: AnyGame) -> bool:
    """Without the Numba that it needs, a game's strong player does not search or review."""
    return is_switched_on() and not (needs_numba(game) and cache.numba_version() is None)


def strong_moves(
    table: Table, version: int, seats: Sequence[int], *, as_hint: bool = False
) -> list[Future[Advice]]:
    """The seats think at once. When more moves are due than there are children, they share time."""
    queued = Job.objects.filter(queue=Queue.THINKING, run_at__lte=timezone.now()).count()
    share = min(1, settings.THINKING_PROCESSES / (len(seats) + POOL.moves_under_way + queued))
    answer_by, seconds = time.time() + THINKING_SECONDS, THINKING_SECONDS * share
    task = task_for("move", table, _moves(table, version), seconds=seconds, answer_by=answer_by)
    patience = HINT_PATIENCE_SECONDS if as_hint else MOVE_PATIENCE_SECONDS

    def ask(seat: int) -> Advice:
        answer = POOL.ask(task | {"seat": seat}, Urgency.MOVE, patience)
        return Advice(answer["move"], messages.from_json(answer["words"]))

    with ThreadPoolExecutor(len(seats), "asking") as waiting:
        return [waiting.submit(ask, seat) for seat in seats]


def review_from(table: Table, judged: Collection[int], first: int) -> Json:
    """The next few versions' `chances` and `mistakes`, unless the search is not yet `ready`."""
    made = _moves(table, table.version)
    task = task_for("review", table, made, judged=sorted(judged), first=first)
    return POOL.ask(task, Urgency.REVIEW, REVIEW_PATIENCE_SECONDS)


def second_look(table: Table, before: Moves, seat: int, move: Move) -> Json:
    """What a move costs after those, as `games.tools.second_look` gives it."""
    task = task_for("judge", table, before, seat=seat, move=move, seconds=SECOND_LOOK_SECONDS)
    return _once_ready(task, HINT_PATIENCE_SECONDS)


def unhurried_move(table: Table, before: Moves, seat: int) -> Move:
    """The strong player's, with its whole thinking time, once no live game needs the child."""
    task = task_for("move", table, before, seat=seat, seconds=THINKING_SECONDS, answer_by=inf)
    if can_search(table.rules):
        _once_ready(task | {"kind": "prepare"}, REVIEW_PATIENCE_SECONDS)
    move: Move = POOL.ask(task, Urgency.REVIEW, REVIEW_PATIENCE_SECONDS)["move"]
    return move


def compile_searches() -> None:
    """Once after an upgrade, while a game's first table plays, so that its review need not wait."""
    wanted = [
        key
        for key, game in GAMES.items()
        if needs_numba(game) and can_search(game) and not cache.is_compiled(key)
    ]
    now = timezone.now()
    begun = Table.objects.filter(
        state=TableState.PLAYING,
        game__in={*wanted} - _compiling_begun,
        started_at__range=(now - COMPILE_UNTIL, now - COMPILE_AFTER),
    )
    for key, rules_version in dict(begun.values_list("game", "rules_version")).items():
        _compiling_begun.add(key)
        task = {"kind": "prepare", "game": key, "rules_version": rules_version}
        POOL.submit(task, Urgency.REVIEW)


def _once_ready(task: Json, patience: float) -> Json:
    """A new child must load its search first, and on a small machine that takes seconds."""
    give_up_at = time.monotonic() + patience
    while not (answer := POOL.ask(task, Urgency.REVIEW, patience)).pop("ready"):
        if time.monotonic() > give_up_at:
            raise ThinkingFailed("The search is still being compiled.")
        time.sleep(ASK_AGAIN_SECONDS)
    return answer


def _moves(table: Table, version: int) -> Moves:
    return list(moves_at(table, up_to=version).values_list("seat", "move"))


def task_for(kind: str, table: Table, moves: Moves, **details: object) -> Json:
    """About the position after those moves."""
    opening = table.rules.to_record(history.opening(table), [])
    return {
        "kind": kind,
        "game": table.game,
        "rules_version": table.rules_version,
        "opening": {**opening, "seed": table.seed, **history.terms(table)},
        "moves": list(moves),
        **details,
    }
