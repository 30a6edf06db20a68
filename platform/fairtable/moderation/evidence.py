"""Copies of what a report is about, taken before anyone can change or delete it."""

from base64 import b64encode
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, TypedDict

from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.refused import Refused
from fairtable.moderation.models import Exhibit
from fairtable.tables.models import Table
from fairtable.tables.moves import moves_ever_made
from fairtable.tables.queries import visible_table
from fairtable.tables.typed_words import typed_at
from fairtable.talk.bugs.models import Post
from fairtable.talk.chat import queries as chat
from fairtable.talk.chat.hearing import in_earshot_of
from fairtable.talk.chat.models import Line
from fairtable.talk.conversations import queries as conversations
from games.messages import Message

LINES_OF_A_TABLE = 40
LINES_OF_THE_LOBBY = 10
MOST_SHOWN_TO_THE_MEMBER = 20
BUG_BOARD = "bugs"
PRIVATE = "private-"  # with the id of the member who reported, names a conversation as a room
TYPED = "typed-"  # with a table's id, names the words of its moves, each by its version
LARGEST_ID = 2**63 - 1


class Quote(TypedDict):
    room: str  # a place of the chat, the bug board, a private conversation, or typed moves
    id: int
    author: int
    text: str
    at: str
    reported: bool


@dataclass(frozen=True)
class Pointer:
    """Where a reporter says to look."""

    table: str | None = None
    move: int | None = None
    line: int | None = None
    post: int | None = None
    message: int | None = None


@dataclass(frozen=True)
class Evidence:
    table: Table | None = None
    move: int | None = None
    quotes: Sequence[Quote] = ()
    games: Sequence[str] = ()
    findings: Sequence[Message] = ()


def gather(reporter: Member, accused: Member, pointer: Pointer) -> Evidence:
    if pointer.line is not None:
        line = chat.visible_line(pointer.line, reporter, pointer.table)
        _require_shown(line.is_hidden)
        _require_theirs(line.author_id == accused.pk, _("%(name)s did not write that."), accused)
        return around_line(line)
    if pointer.post is not None:
        return _of_post(accused, pointer.post)
    if pointer.message is not None:
        return _of_message(reporter, accused, pointer.message)
    if pointer.table:
        return _of_table(reporter, accused, visible_table(pointer.table, reporter), pointer.move)
    in_lobby = chat.said_in(None).filter(author=accused).order_by("-id")
    return Evidence(quotes=_quoted(in_lobby[:LINES_OF_THE_LOBBY]))


def around_line(line: Line, findings: Sequence[Message] = ()) -> Evidence:
    return Evidence(line.table, quotes=_quoted(chat.lines_around(line), line), findings=findings)


def avatar_of(member: Member) -> bytes:
    try:
        with member.avatar.open() as file:
            return bytes(file.read())
    except (ValueError, FileNotFoundError):  # a generated picture has no file
        return b""


def as_address(picture: bytes | memoryview) -> str:
    return f"data:image/webp;base64,{b64encode(picture).decode()}"


def key_of(room: str, number: int) -> str:
    """Names a quoted line in a form."""
    return f"{room}:{number}"


def for_the_member(
    member: Member, exhibits: Collection[Exhibit], rule: str, hidden: Collection[str] | None
) -> dict[str, Any]:
    """Only their own words, games and picture: nothing that a reporter wrote or said."""
    relevant = [exhibit for exhibit in exhibits if exhibit.reason == rule] or exhibits
    own = [quote for each in relevant for quote in each.quotes if quote["author"] == member.pk]
    said = {(q["room"], q["id"]): q for q in [q for q in own if q["reported"]] or own}
    if hidden:  # the moderator has said which lines are at fault
        flagged = {
            (q["room"], q["id"]): q for each in exhibits for q in each.quotes if q["reported"]
        }
        said = {key: quote for key, quote in flagged.items() if key_of(*key) in hidden}
    games = {table: None for each in relevant for table in each.games}
    moves = {each.table_id: each.move for each in relevant if each.table_id}
    pictures = [each.avatar for each in exhibits if each.avatar and rule == "avatar"]
    return {
        "said": [{"text": q["text"], "at": q["at"]} for q in said.values()][
            -MOST_SHOWN_TO_THE_MEMBER:
        ],
        "games": [{"id": table, "move": move} for table, move in (games | moves).items()][
            -MOST_SHOWN_TO_THE_MEMBER:
        ],
        "picture": as_address(pictures[-1]) if pictures else "",
    }


def _of_post(accused: Member, post_id: int) -> Evidence:
    post = Post.objects.select_related("bug").filter(pk=post_id).first()
    if post is None:
        raise Refused("no_post", _("That post no longer exists."), HTTPStatus.NOT_FOUND)
    _require_theirs(post.author_id == accused.pk, _("%(name)s did not write that."), accused)
    _require_shown(post.is_hidden or post.bug.is_hidden)
    opens_the_bug = not post.bug.posts.filter(pk__lt=post.pk).exists()
    quote = Quote(
        room=BUG_BOARD,
        id=post.pk,
        author=post.author_id,
        text=f"{post.bug.title}\n{post.text}" if opens_the_bug else post.text,
        at=post.created_at.isoformat(),
        reported=True,
    )
    return Evidence(quotes=[quote])


def _of_message(reporter: Member, accused: Member, message_id: int) -> Evidence:
    """This copy is all that a moderator ever sees of a private conversation."""
    message = conversations.received_message(reporter, message_id)
    _require_theirs(message.sender_id == accused.pk, _("%(name)s did not write that."), accused)
    _require_shown(message.is_hidden)
    quotes = [
        Quote(
            room=f"{PRIVATE}{reporter.pk}",
            id=each.pk,
            author=each.sender_id,
            text=each.text,
            at=each.sent_at.isoformat(),
            reported=each == message,
        )
        for each in conversations.messages_around(message)
    ]
    return Evidence(quotes=quotes)


def _of_table(reporter: Member, accused: Member, table: Table, move: int | None) -> Evidence:
    seats = [seat.number for seat in table.seats.all() if seat.member_id == accused.pk]
    was_there = bool(seats) or table.chat_lines.filter(author=accused).exists()
    _require_theirs(was_there, _("%(name)s was not at that table."), accused)
    if move is not None:
        made_it = moves_ever_made(table).filter(version=move, seat__in=seats).exists()
        _require_theirs(made_it, _("%(name)s did not make that move."), accused)
    heard = table.chat_lines.filter(in_earshot_of(reporter.pk)).order_by("-id")
    typed = [quote for seat in seats for quote in typed_by(accused, table, seat)]
    for quote in typed:
        quote["reported"] = move in (None, quote["id"])
    return Evidence(table, move, [*_quoted(heard[:LINES_OF_A_TABLE]), *typed])


def typed_by(member: Member, table: Table, seat: int | None) -> list[Quote]:
    return [
        Quote(room=TYPED + table.id, id=version, author=member.pk, text=text, at=at, reported=False)
        for version, text, at in typed_at(table, seat)
    ]


def _quoted(lines: Iterable[Line], reported: Line | None = None) -> list[Quote]:
    return [
        Quote(
            room=line.place,
            id=line.pk,
            author=line.author_id,
            text=line.text,
            at=line.said_at.isoformat(),
            reported=line == reported,
        )
        for line in sorted(lines, key=lambda line: line.pk)
    ]


def _require_shown(is_hidden: bool) -> None:
    if is_hidden:
        raise Refused("hidden", _("A moderator has already taken that down."))


def _require_theirs(is_theirs: bool, message: str, accused: Member) -> None:
    if not is_theirs:
        raise Refused("not_theirs", message % {"name": accused.name}, HTTPStatus.BAD_REQUEST)
