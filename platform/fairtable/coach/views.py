from django.db.models import Min
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.coach import actions, puzzles
from fairtable.play.game_files import has_static
from fairtable.tables.queries import find, with_seats


@open_to(Audience.MEMBER)
def mistakes(request: MemberRequest) -> HttpResponse:
    member = request.user
    if request.method == "POST":
        actions.review_latest_games(member)
        return redirect("mistakes")
    is_searching = actions.prepare_puzzles(member)
    due = list(puzzles.due(member))
    later = puzzles.unsolved(member).exclude(pk__in=[each.pk for each in due])
    context = {
        "is_searching": is_searching,
        "due": due,
        "missed": later.count(),
        "back_at": later.aggregate(first=Min("due_at"))["first"],
        "solved": puzzles.puzzles_of(member).exclude(solved_at=None).count(),
        "unreviewed": [] if is_searching else actions.unreviewed_games(member),
    }
    return render(request, "coach/mistakes.html", context)


@open_to(Audience.MEMBER)
def next_puzzle(request: MemberRequest) -> HttpResponse:
    actions.prepare_puzzles(request.user)
    return redirect(puzzles.due(request.user).first() or "mistakes")


@open_to(Audience.MEMBER)
def puzzle(request: MemberRequest, puzzle_id: int) -> HttpResponse:
    position = puzzles.Position(puzzles.own_puzzle(request.user, puzzle_id))
    is_plain = not has_static(position.table.game, "game.js")
    context = {
        "puzzle": position.puzzle,
        "table": find(position.table.pk, with_seats()),
        "view": position.view(with_moves=is_plain),
        "played": position.words("words"),
    }
    return render(request, "coach/puzzle.html", context)
