"""A guided first game of Acquire. Nothing is stored: the browser brings all its moves each time."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from fairtable.core.refused import Refused
from fairtable.matches.log import voice
from fairtable.matches.models import computer_name
from fairtable.pages.playback import script
from games.acquire.tiles import LABELS
from games.contract import IllegalMove, Json, Move
from games.registry import GAMES
from games.shuffle import shuffled

LEARNER = 0
RULES = GAMES["acquire"]


class Lesson:
    def __init__(self) -> None:
        self.names = [_("Newcomer"), computer_name(1), computer_name(2)]
        self._position = RULES.from_record({"players": len(self.names), "bag": _stacked_bag()})
        self._rivals = iter(script.RIVALS)
        self._log: list[Json] = []
        self._version = self._step = 0
        self._chain = ""
        for move in script.PRELUDE:
            self._apply(move)

    def play(self, move: Move) -> list[Json]:
        """The views that follow the learner's move: its own, then one for each rival's move."""
        _require_on_course(move, self._hint())
        self._apply(move)
        self._step += 1
        if move["type"] == "found":
            self._chain = RULES.tidy(move)["chain"]
        views = [self.view()]
        while any(seat != LEARNER for seat in RULES.to_move(self._position)):
            self._apply(self._with_chain(next(self._rivals)))
            views.append(self.view())
        return views

    def view(self) -> Json:
        """What the table's page needs of a real table's view, and what the coach says."""
        to_move, result = RULES.to_move(self._position), RULES.result(self._position)
        step, last = script.STEPS[self._step], len(script.STEPS) - 1
        return {
            "game_key": RULES.about.key,
            "version": self._version,
            "state": "playing" if to_move else "finished",
            "you": LEARNER,
            "progress": 100 * self._step // last,
            "seats": [
                {"name": name, "status": "to_move" if seat in to_move else "waiting"}
                for seat, name in enumerate(self.names)
            ],
            "game": RULES.view(self._position, LEARNER),
            "result": None if to_move else {"ranks": result.ranks, "scores": result.scores},
            "log": [*self._log],
            "hint": self._hint() if LEARNER in to_move else None,
            "coach": {
                "step": self._step + 1,
                "steps": last,
                "title": str(step.title),
                "text": str(step.text) % {"chain": self._chain.title()},
            },
        }

    def _hint(self) -> Move | None:
        hint = script.STEPS[self._step].hint
        return hint and self._with_chain(hint)

    def _with_chain(self, move: Move) -> Move:
        if move["type"] != "buy":
            return move
        shares = [self._chain if chain == script.YOURS else chain for chain in move["shares"]]
        return move | {"shares": shares}

    def _apply(self, move: Move) -> None:
        seat, speaker = RULES.to_move(self._position)[0], voice(self.names)
        try:
            step = RULES.apply(self._position, seat, move)
        except IllegalMove as illegal:
            raise Refused("illegal", speaker.speak(illegal.reason)) from None
        self._position = step.state
        self._version += 1
        self._log += [
            {"version": self._version, "seat": seat, "text": speaker.speak(line)}
            for line in step.log
        ]


def views_after(moves: Sequence[Move]) -> list[Json]:
    """What the last of the learner's moves leads to."""
    lesson = Lesson()
    views = [lesson.view()]
    for move in moves:
        views = lesson.play(move)
    return views


def _require_on_course(move: Move, hint: Move | None) -> None:
    if hint is None:
        raise Refused("lesson_over", _("The lesson is over."))
    if "tile" in hint and move.get("tile") != hint["tile"]:
        reason = _("In a real game you choose freely. For this lesson, place %(tile)s.") % hint
        raise Refused("off_course", reason)
    if hint.get("end") and not move.get("end"):
        reason = _("In a real game you may play on. For this lesson, choose “End the game”.")
        raise Refused("off_course", reason)


def _stacked_bag() -> list[str]:
    dealt = [tile for hand in script.HANDS for tile in hand]
    top = [*script.FIRST_TILES, *dealt, *script.NEXT_IN_THE_BAG]
    return top + shuffled((tile for tile in LABELS if tile not in top), "lesson")
