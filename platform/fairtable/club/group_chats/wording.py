"""What a post says. It is written as it leaves, and is None if it is no longer news."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from fairtable.club.models import Announcement, News
from fairtable.foundation.markdown import as_plain_text
from fairtable.foundation.texts import shortened
from fairtable.foundation.web.site_address import public_url
from fairtable.tables.models import Origin, Table, TableState, is_among_people
from fairtable.tables.queries import with_seats
from fairtable.tournaments.models import State, Tournament

LONGEST_EXCERPT = 600


class Post(NamedTuple):
    text: str
    path: str


def open_public_tables() -> QuerySet[Table]:
    origins = [Origin.LOBBY, Origin.PLAY_NOW]
    return with_seats().filter(state=TableState.OPEN, private=False, origin__in=origins)


def _announcement(announcement_id: int) -> Post | None:
    announcement = Announcement.objects.filter(pk=announcement_id).first()
    if announcement is None:
        return None
    excerpt = shortened(as_plain_text(announcement.text, public_url()), LONGEST_EXCERPT)
    return Post(f"{announcement.title}\n{excerpt}", announcement.get_absolute_url())


def _free_seats(table_id: str) -> Post | None:
    table = open_public_tables().filter(id=table_id).first()
    if not (table and table.administrator and (free := table.most_seats - len(table.seats.all()))):
        return None
    text = ngettext(
        "%(name)s has a table of %(game)s with %(count)s free seat.",
        "%(name)s has a table of %(game)s with %(count)s free seats.",
        free,
    )
    words = {"name": table.administrator.name, "game": table.about.name, "count": free}
    return Post(text % words, table.get_absolute_url())


def _result(table_id: str) -> Post | None:
    """A tournament posts its own result, once, and a game against computers is only practice."""
    public = with_seats().filter(id=table_id, private=False, state=TableState.FINISHED)
    table = public.exclude(origin=Origin.TOURNAMENT).first()
    if not table or table.has_lone_player or not is_among_people(table.seats.all()):
        return None
    seats = sorted(table.seats.all(), key=lambda seat: seat.rank or table.most_seats)
    words = {"game": table.about.name, "places": _places((seat.rank, seat.name) for seat in seats)}
    return Post(_("A game of %(game)s is over: %(places)s") % words, table.get_absolute_url())


def _new_tournament(tournament_id: str) -> Post | None:
    tournament = Tournament.objects.filter(id=tournament_id).exclude(state=State.CANCELLED).first()
    if tournament is None:
        return None
    text = _("Open for entries: %(name)s (%(game)s)")
    text %= {"name": tournament.name, "game": tournament.game_name}
    if tournament.starts_at:
        start = tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone))
        text += f"\n{date_format(start, 'DATE_FORMAT')}, {start:%H:%M %Z}"
    return Post(text, tournament.get_absolute_url())


def _tournament_result(tournament_id: str) -> Post | None:
    tournament = Tournament.objects.get(id=tournament_id)
    trophies = tournament.trophies.select_related("member").order_by("division", "rank")
    top = [each for each in trophies if each.division in (None, 1)]
    if not top:
        return None
    words = {"name": tournament.name, "places": _places((t.rank, t.member.name) for t in top)}
    return Post(_("%(name)s is over: %(places)s") % words, tournament.get_absolute_url())


def _places(ranked: Iterable[tuple[int | None, str]]) -> str:
    return ", ".join(f"{rank}. {name}" for rank, name in ranked)


# Each with the kind of news that it is. The names are stored in jobs.
SUBJECTS: dict[str, tuple[News, Callable[[Any], Post | None]]] = {
    "announcement": (News.ANNOUNCEMENTS, _announcement),
    "free seats": (News.TABLES, _free_seats),
    "result": (News.RESULTS, _result),
    "new tournament": (News.TOURNAMENTS, _new_tournament),
    "tournament result": (News.RESULTS, _tournament_result),
}
