from typing import Any

from ninja import Router, Schema

from accounts.api_access import api_open_to
from accounts.permissions import Audience, MemberRequest
from fairtable.coach import actions, puzzles
from fairtable.coach.puzzles import PuzzleVerdict

router = Router(auth=api_open_to(Audience.MEMBER), tags=["puzzles"])


class DuePuzzles(Schema):
    ids: list[int]
    is_searching: bool


class PuzzleAnswer(Schema):
    move: dict[str, Any] | None


@router.get("/puzzles", response=DuePuzzles)
def due_puzzles(request: MemberRequest) -> DuePuzzles:
    """The caller's mistakes that wait to be put right. While `is_searching`, more may follow."""
    is_searching = actions.prepare_puzzles(request.user)
    ids = puzzles.due(request.user).values_list("pk", flat=True)
    return DuePuzzles(ids=list(ids), is_searching=is_searching)


@router.get("/puzzles/{puzzle_id}")
def puzzle_view(request: MemberRequest, puzzle_id: int) -> dict[str, Any]:
    """The position as the caller saw it, with a table's `game`, `you`, `log` and `moves`."""
    return puzzles.Position(puzzles.own_puzzle(request.user, puzzle_id)).view(with_moves=True)


@router.post("/puzzles/{puzzle_id}/answer", response=PuzzleVerdict)
def answer_puzzle(request: MemberRequest, puzzle_id: int, body: PuzzleAnswer) -> PuzzleVerdict:
    """Try a move, or give up with null. A puzzle that is missed comes back later."""
    puzzle = puzzles.own_puzzle(request.user, puzzle_id)
    return puzzles.answer(request.user, puzzle, body.move)
