from http import HTTPStatus

import orjson
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.permissions import Audience, MemberRequest, member_of, open_to
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.refused import Refused
from fairtable.foundation.templatetags.charts import Series
from fairtable.foundation.web.client_address import address_block, client_address
from fairtable.pages.playback import lesson
from fairtable.pages.playback.replay import frames
from fairtable.pages.review.panel import Panel
from fairtable.pages.table.views import about_a_table, reportable
from fairtable.play.queries import view_for
from fairtable.play.typed_moves import unread_at
from fairtable.tables.log import whole_log
from fairtable.tables.models import Table
from fairtable.tables.typed_words import withholding
from games.contract import AnyGame, Move
from games.lessons import lesson_of
from games.tools.registry import GAMES

# Each one plays a whole game again, and draws every seat's view of every move.
# Limit: Replays opened | {REPLAYS}, for a member or a visitor's address
REPLAYS = Rate(
    "replays", 60, 60, gettext_lazy("You can open %(most)s replays in %(period)s. Wait a little.")
)
LONGEST_LESSON = 1500  # characters of JSON, where a whole lesson takes about 400


@open_to(Audience.ANYONE_OR_GUEST)
@about_a_table
def replay(request: HttpRequest, table: Table) -> HttpResponse:
    viewer = member_of(request)
    REPLAYS.spend(viewer.pk if viewer else address_block(client_address(request)))
    film = withholding(unread_at(table.id, table.rules).by(viewer), frames(table))
    log = [
        # A take-back has a version but no number. A report names the version.
        entry.as_json() | {"version": entry.number, "stored_as": entry.version}
        for entry in whole_log(table)
        if not entry.is_taken_back
    ]
    context = {
        "table": table,
        "view": view_for(viewer, table.id) | {"last_take_back": None},
        "panel": Panel(table, viewer),
        "reportable": reportable(table, viewer),
        "film": {"frames": film, "log": log},
        "start": _move_asked_for(request, table.moves_standing),
        "series": [
            Series(seat.name, [frame["scores"][number] for frame in film])
            for number, seat in enumerate(table.seats.all())
        ],
    }
    return render(request, "play/replay.html", context)


def _move_asked_for(request: HttpRequest, last: int) -> int:
    asked = request.GET.get("move") or "0"
    if asked not in map(str, range(last + 1)):
        reason = _("This game has no such move. Its moves run from 0 to %(last)s.") % {"last": last}
        raise Refused("no_move", reason, HTTPStatus.NOT_FOUND)
    return int(asked)


@open_to(Audience.ANYONE)
def learn(request: HttpRequest, key: str) -> HttpResponse:
    game = _game_with_a_lesson(key)
    context = {"about": game.about, "view": lesson.Lesson(game).view()}
    return render(request, "play/lesson.html", context)


@open_to(Audience.ANYONE)
def play_lesson(request: HttpRequest, key: str) -> HttpResponse:
    """A refusal is an ordinary part of a lesson, so it is answered as the table's socket would."""
    try:
        game, moves = _game_with_a_lesson(key), _moves(request.GET.get("moves", ""))
        return JsonResponse({"views": lesson.views_after(game, moves)})
    except Refused as refusal:
        status = HTTPStatus.BAD_REQUEST if refusal.code == "bad_moves" else HTTPStatus.OK
        return JsonResponse({"type": "refused", **refusal.as_json()}, status=status)


@open_to(Audience.MEMBER)
def first_game(request: MemberRequest, key: str) -> HttpResponse:
    """The page is for someone who had to sign in after the lesson."""
    game = _game_with_a_lesson(key)
    if request.method == "POST":
        return redirect(lesson.start_first_game(request.user, game))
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
