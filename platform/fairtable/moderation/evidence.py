"""What a report can be about, and copies of it, taken before anyone can change it."""

from base64 import b64encode
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus
from typing import Any, TypedDict, TypeVar

from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.refused import Refused
from fairtable.moderation.models import Exhibit
from fairtable.tables import history
from fairtable.tables.models import Seat, Table
from fairtable.tables.moves import moves_at, moves_ever_made
from fairtable.tables.queries import visible_table, with_seats
from fairtable.tables.typed_words import can_have_words, typed_at
from fairtable.talk.blocks.queries import written_behind_a_block
from fairtable.talk.bugs.models import Post
from fairtable.talk.bugs.queries import posts_kept_from
from fairtable.talk.chat import queries as chat
from fairtable.talk.chat.models import Line
from fairtable.talk.conversations import queries as conversations

LINES_OF_A_TABLE = 40
LINES_EACH_SIDE = 10
LINES_OF_THE_LOBBY = 10
MOST_SHOWN_TO_THE_MEMBER = 20
GAMES_OFFERED, LINES_OFFERED = 5, 8  # to attach to a report
BUG_BOARD = "bugs"
PRIVATE = "private-"  # with the id of the member who reported, names a conversation as a room
TYPED = "typed-"  # with a table's id, names the words of its moves, each by its version
LARGEST_ID = 2**63 - 1

Row = TypeVar("Row", bound=Model)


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


def gather(reporter: Member, accused: Member, pointer: Pointer) -> Exhibit:
    """Unsaved, and with only the evidence filled in."""
    if pointer.line is not None:
        line = chat.visible_line(pointer.line, reporter, pointer.table)
        _require_written(accused, line.author_id, is_hidden=line.is_hidden)
        return around_line(line)
    if pointer.post is not None:
        return _of_post(reporter, accused, pointer.post)
    if pointer.message is not None:
        return _of_message(reporter, accused, pointer.message)
    if pointer.table:
        return _of_table(reporter, accused, visible_table(pointer.table, reporter), pointer.move)
    in_lobby = chat.said_in(None).filter(author=accused)
    return Exhibit(quotes=_quoted(_latest(in_lobby, LINES_OF_THE_LOBBY)))


def around_line(line: Line) -> Exhibit:
    """Whoever blocked or hid what."""
    same_chat = chat.said_in(line.place).filter(channel=line.channel)
    quotes = _quoted(_around(line, same_chat, LINES_EACH_SIDE), line)
    return Exhibit(table=line.table, quotes=quotes)


def avatar_of(member: Member) -> bytes:
    try:
        with member.avatar.open() as file:
            return bytes(file.read())
    except (ValueError, FileNotFoundError):  # a generated picture has no file
        return b""


def as_address(picture: bytes | memoryview) -> str:
    return f"data:image/webp;base64,{b64encode(picture).decode()}"


def key_of(quote: Quote) -> str:
    """Names it in a form."""
    return f"{quote['room']}:{quote['id']}"


def reported_in(exhibits: Iterable[Exhibit]) -> dict[str, Quote]:
    """By key. What several reports quote is there once."""
    return {key_of(quote): quote for each in exhibits for quote in each.quotes if quote["reported"]}


def for_the_member(
    member: Member, exhibits: Collection[Exhibit], rule: str, hidden: Collection[str] | None
) -> dict[str, Any]:
    """Only their own words, games and picture: nothing that a reporter wrote or said."""
    relevant = [exhibit for exhibit in exhibits if exhibit.reason == rule] or exhibits
    own = {key_of(q): q for each in relevant for q in each.quotes if q["author"] == member.pk}
    quotes = reported_in(relevant) or own
    if hidden:  # the moderator has said which lines are at fault
        quotes = {key: quote for key, quote in reported_in(exhibits).items() if key in hidden}
    said = [{"text": quote["text"], "at": quote["at"]} for quote in quotes.values()]
    moves: dict[str, int | None] = {table: None for each in relevant for table in each.games}
    moves |= {each.table_id: each.move for each in relevant if each.table_id}
    games = [{"id": table, "move": move} for table, move in moves.items()]
    pictures = [each.avatar for each in exhibits if each.avatar and rule == "avatar"]
    return {
        "said": said[-MOST_SHOWN_TO_THE_MEMBER:],
        "games": games[-MOST_SHOWN_TO_THE_MEMBER:],
        "picture": as_address(pictures[-1]) if pictures else "",
    }


def _of_post(reporter: Member, accused: Member, post_id: int) -> Exhibit:
    post = Post.objects.select_related("bug").filter(pk=post_id).first()
    if post is None or post.pk in posts_kept_from(reporter, post.bug):
        raise Refused("no_post", _("That post no longer exists."), HTTPStatus.NOT_FOUND)
    _require_written(accused, post.author_id, is_hidden=post.is_hidden or post.bug.is_hidden)
    text = f"{post.bug.title}\n{post.text}" if post == post.bug.posts.first() else post.text
    return Exhibit(quotes=[_quote(BUG_BOARD, post.pk, accused.pk, text, post.created_at, True)])


def _of_message(reporter: Member, accused: Member, message_id: int) -> Exhibit:
    """This copy is all that a moderator ever sees of a private conversation."""
    message = reporter.received_messages.filter(pk=message_id).first()
    if message is None:
        raise Refused("no_message", _("That message no longer exists."), HTTPStatus.NOT_FOUND)
    _require_written(accused, message.sender_id, is_hidden=message.is_hidden)
    room, written = f"{PRIVATE}{reporter.pk}", conversations.ever_between(reporter, accused)
    quotes = [
        _quote(room, each.pk, each.sender_id, each.text, each.sent_at, each == message)
        for each in _around(message, written, conversations.QUOTED_EACH_SIDE)
    ]
    return Exhibit(quotes=quotes)


def _of_table(reporter: Member, accused: Member, table: Table, move: int | None) -> Exhibit:
    seat = next((each for each in table.seats.all() if each.member_id == accused.pk), None)
    was_there = seat is not None or table.chat_lines.filter(author=accused).exists()
    _require_theirs(was_there, _("%(name)s was not at that table."), accused)
    if move is not None:
        made_it = (
            seat and moves_ever_made(table).filter(version=move, seat__in=[seat.number]).exists()
        )
        _require_theirs(bool(made_it), _("%(name)s did not make that move."), accused)
    heard = table.chat_lines.filter(chat.in_earshot_of(reporter.pk))
    typed = typed_by(accused, table, seat) if seat else []
    for quote in typed:
        quote["reported"] = move in (None, quote["id"])
    return Exhibit(
        table=table, move=move, quotes=[*_quoted(_latest(heard, LINES_OF_A_TABLE)), *typed]
    )


def typed_by(member: Member, table: Table, seat: Seat) -> list[Quote]:
    """Only words that everyone may read: the report's own page shows them, as does the desk."""
    if seat.words_hidden or not can_have_words(table):
        return []
    quotes, shown_until = [], None if table.is_over else _shown_until(table, seat.number)
    for version, text, at in typed_at(table, seat.number):
        if shown_until is not None:
            text = "\n".join(w for w in text.split("\n") if shown_until.get(w, 0) >= version)
        if text:
            moment = datetime.fromisoformat(at)
            quotes.append(_quote(TYPED + table.id, version, member.pk, text, moment, False))
    return quotes


def _shown_until(table: Table, seat: int | None) -> dict[str, int]:
    """For each line that the seat typed, the last version at which a spectator could read it."""
    state = history.opening(table)
    shown: dict[str, int] = {}
    for made in moves_at(table):
        state = table.rules.apply(state, made.seat, made.move).state
        shown |= dict.fromkeys(_typed_in(table.rules.view(state, None), seat), made.version)
    return shown


def _typed_in(shown: Any, seat: int | None) -> Iterator[str]:
    if isinstance(shown, dict) and shown.get("typed_by") == seat and "text" in shown:
        yield from shown["text"].split("\n")
    elif isinstance(shown, dict | list | tuple):
        for part in shown.values() if isinstance(shown, dict) else shown:
            yield from _typed_in(part, seat)


def _quoted(lines: Iterable[Line], reported: Line | None = None) -> list[Quote]:
    return [
        _quote(line.place, line.pk, line.author_id, line.text, line.said_at, line == reported)
        for line in lines
    ]


def _quote(room: str, number: int, author: int, text: str, at: datetime, reported: bool) -> Quote:
    return Quote(
        room=room, id=number, author=author, text=text, at=at.isoformat(), reported=reported
    )


def _latest(rows: QuerySet[Row], most: int) -> list[Row]:
    """Oldest first."""
    return list(rows.order_by("-id")[:most])[::-1]


def _around(row: Row, among: QuerySet[Row], each_side: int) -> list[Row]:
    after = among.filter(pk__gt=row.pk).order_by("id")[:each_side]
    return [*_latest(among.filter(pk__lt=row.pk), each_side), row, *after]


def _require_written(accused: Member, author_id: int, *, is_hidden: bool) -> None:
    if is_hidden:  # first, or the other refusal would tell who wrote it
        raise Refused("hidden", _("A moderator has already taken that down."))
    _require_theirs(author_id == accused.pk, _("%(name)s did not write that."), accused)


def _require_theirs(is_theirs: bool, message: str, accused: Member) -> None:
    if not is_theirs:
        raise Refused("not_theirs", message % {"name": accused.name}, HTTPStatus.BAD_REQUEST)


def games_together(reporter: Member, accused: Member) -> list[Table]:
    theirs = Seat.objects.filter(table=OuterRef("table"), member=accused)
    shared = reporter.seats.filter(Exists(theirs), table__started_at__isnull=False)
    ids = list(shared.order_by("-id").values_list("table", flat=True)[:GAMES_OFFERED])
    return list(with_seats().filter(pk__in=ids).order_by("-started_at"))


def lines_shared(reporter: Member, accused: Member) -> list[Line]:
    """The accused's latest in the lobby, in a room, or at a table where the reporter sat."""
    sat_there = Seat.objects.filter(table=OuterRef("table"), member=reporter)
    lines = accused.chat_lines.filter(Q(table=None) | Exists(sat_there), is_hidden=False)
    lines = lines.filter(chat.in_earshot_of(reporter.pk)).exclude(
        written_behind_a_block(reporter.pk, "said_at")
    )
    return list(lines.order_by("-id")[:LINES_OFFERED])


def met_at(table: Table, reporter: Member) -> list[Member]:
    """The others who sat there, or whose words the reporter could read."""
    heard = table.chat_lines.filter(chat.in_earshot_of(reporter.pk)).values("author")
    there = Q(pk__in=table.seats.values("member")) | Q(pk__in=heard)
    return list(Member.with_guests.filter(there).exclude(pk=reporter.pk).order_by("name"))
