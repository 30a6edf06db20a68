"""A guided first game. Nothing is stored: the browser brings all its moves each time."""

from collections.abc import Sequence
from http import HTTPStatus

import orjson
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.foundation.refused import Refused
from fairtable.lobby import actions as lobby
from fairtable.play.game_files import has_static
from fairtable.tables.log import voice
from fairtable.tables.models import Table, computer_name
from fairtable.tables.speeds import Speed
from games.contract import AnyGame, IllegalMove, Json, Move
from games.lessons import Course, OffCourse, lesson_of
from games.levels import levels_of
from games.tools.registry import GAMES

LEARNER = Course.LEARNER
LONGEST_LESSON = 1500  # characters of JSON, where a whole lesson takes about 400


class Lesson:
    def __init__(self, game: AnyGame) -> None:
        lesson = lesson_of(game)
        assert lesson is not None
        self._course = Course(game, lesson)
        rivals = range(1, len(game.result(self._course.state).scores))
        self._names = [_("Newcomer"), *map(computer_name, rivals)]
        self._speak = voice(self._names).speak

    def play(self, move: Move) -> list[Json]:
        """The views that follow the learner's move: its own, then one for each rival's move."""
        if self._course.coaching.hint is None:
            raise Refused("lesson_over", _("The lesson is over."))
        try:
            return [self.view() for _move in self._course.play(move)]
        except IllegalMove as illegal:
            code = "off_course" if isinstance(illegal, OffCourse) else "illegal"
            raise Refused(code, self._speak(illegal.reason)) from None

    def view(self) -> Json:
        """What the table's page needs of a real table's view, and what the coach says."""
        course, game, state = self._course, self._course.game, self._course.state
        due, result, coaching = game.to_move(state), game.result(state), course.coaching
        to_move, last = () if course.is_over else due, len(course.lesson.steps) - 1
        is_plain = not has_static(game.about.key, "game.js")
        return {
            "game_key": game.about.key,
            "version": course.version,
            "state": "finished" if course.is_over else "playing",
            "you": LEARNER,
            "progress": 100 * course.step // last,
            "seats": [
                {"name": name, "status": "to_move" if seat in to_move else "waiting"}
                for seat, name in enumerate(self._names)
            ],
            "game": game.view(state, LEARNER),
            **({"moves": list(game.legal_moves(state, LEARNER))} if is_plain else {}),
            "result": None if due else {"ranks": result.ranks, "scores": result.scores},
            "log": [
                {"version": version, "seat": seat, "text": self._speak(line)}
                for version, seat, line in course.log
            ],
            "hint": coaching.hint if LEARNER in to_move else None,
            "coach": {
                "step": course.step + 1,
                "steps": last,
                "title": self._speak(coaching.title),
                "text": self._speak(coaching.text),
            },
        }


def views_after(game: AnyGame, moves: Sequence[Move]) -> list[Json]:
    """What the last of the learner's moves leads to."""
    lesson = Lesson(game)
    views = [lesson.view()]
    for move in moves:
        views = lesson.play(move)
    return views


@transaction.atomic
def start_first_game(member: Member, game: AnyGame) -> Table:
    """What follows a lesson: private, unrated and with no clocks, against the easiest computers."""
    about = game.about
    request = lobby.TableRequest(
        about.key, about.usual_players, Speed.NONE, rated=False, private=True
    )
    table = lobby.open_table(member, request)
    if not about.has_computer_player:
        return table
    return lobby.start_with_computers(member, table.id, levels_of(game)[0])


@open_to(Audience.ANYONE)
def learn(request: HttpRequest, key: str) -> HttpResponse:
    game = _game_with_a_lesson(key)
    context = {"about": game.about, "view": Lesson(game).view()}
    return render(request, "play/lesson.html", context)


@open_to(Audience.ANYONE)
def play_lesson(request: HttpRequest, key: str) -> HttpResponse:
    """A refusal is an ordinary part of a lesson, so it is answered as the table's socket would."""
    try:
        game, moves = _game_with_a_lesson(key), _moves(request.GET.get("moves", ""))
        return JsonResponse({"views": views_after(game, moves)})
    except Refused as refusal:
        status = HTTPStatus.BAD_REQUEST if refusal.code == "bad_moves" else HTTPStatus.OK
        return JsonResponse({"type": "refused", **refusal.as_json()}, status=status)


@open_to(Audience.MEMBER)
def first_game(request: MemberRequest, key: str) -> HttpResponse:
    """The page is for someone who had to sign in after the lesson."""
    game = _game_with_a_lesson(key)
    if request.method == "POST":
        return redirect(start_first_game(request.user, game))
    return render(request, "play/first_game.html", {"about": game.about})


def _game_with_a_lesson(key: str) -> AnyGame:
    if key not in GAMES or lesson_of(GAMES[key]) is None:
        raise Http404
    return GAMES[key]


def _moves(text: str) -> list[Move]:
    try:
        moves = orjson.loads(text) if len(text) <= LONGEST_LESSON else None
    except orjson.JSONDecodeError:
        moves = None
    if isinstance(moves, list) and all(isinstance(move, dict) for move in moves):
        return moves
    reason = _("“moves” must be a JSON list of moves, of at most %(most)s characters.")
    raise Refused("bad_moves", reason % {"most": LONGEST_LESSON})
