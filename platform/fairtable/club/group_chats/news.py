"""What is posted, and when. Nothing of a private table ever is."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from fairtable.club import jobs
from fairtable.club.models import Announcement, GroupChat, News, Posted
from fairtable.core.markdown import as_plain_text
from fairtable.core.web.site_address import public_url
from fairtable.matches.events import GameEnded
from fairtable.matches.models import Origin, Table, TableState, is_among_people
from fairtable.matches.queries import with_seats
from fairtable.tournaments.events import TournamentAnnounced, TournamentEnded
from fairtable.tournaments.models import State, Tournament

LONGEST_EXCERPT = 600
SEEKING_AFTER = timedelta(minutes=1)  # a table that fills at once needs no help
SEEKING_UNTIL = timedelta(minutes=10)
REMEMBERED_FOR = timedelta(days=7)


def post_announcement(announcement: Announcement) -> None:
    excerpt = Truncator(as_plain_text(announcement.text, public_url())).chars(LONGEST_EXCERPT)
    text = f"{announcement.title}\n{excerpt}"
    _post(News.ANNOUNCEMENTS, announcement.pk, lambda: text, announcement.get_absolute_url())


def post_result(event: GameEnded) -> None:
    """A tournament posts its own result, once, and a game against computers is only practice."""
    public = with_seats().filter(id=event.table_id, private=False, state=TableState.FINISHED)
    table = public.exclude(origin=Origin.TOURNAMENT).first() if _chats(News.RESULTS) else None
    if table and is_among_people(table.seats.all()):
        _post(News.RESULTS, table.id, lambda: _result_of(table), table.get_absolute_url())


def post_new_tournament(event: TournamentAnnounced) -> None:
    announced = Tournament.objects.filter(id=event.tournament_id).exclude(state=State.CANCELLED)
    if tournament := announced.first():
        url = tournament.get_absolute_url()
        _post(News.TOURNAMENTS, tournament.id, lambda: _invitation_to(tournament), url)


def post_tournament_result(event: TournamentEnded) -> None:
    tournament = Tournament.objects.get(id=event.tournament_id)
    trophies = tournament.trophies.select_related("member").order_by("division", "rank")
    top = [each for each in trophies if each.division in (None, 1)]
    words = {"name": tournament.name, "places": _places((t.rank, t.member.name) for t in top)}
    if top:
        url = tournament.get_absolute_url()
        _post(News.RESULTS, tournament.id, lambda: _("%(name)s is over: %(places)s") % words, url)


def post_tables_that_seek_players() -> None:
    """At most one an hour for a member, so that nobody can flood the chat by opening tables."""
    if not _chats(News.TABLES):
        return
    now = timezone.now()
    waiting = with_seats().filter(
        state=TableState.OPEN,
        private=False,
        origin__in=[Origin.LOBBY, Origin.PLAY_NOW],
        created_at__range=(now - SEEKING_UNTIL, now - SEEKING_AFTER),
    )
    for table in waiting.select_related("administrator"):
        if table.administrator and len(table.seats.all()) < table.most_seats:
            _post_seeking(table, table.administrator.name)


def forget_old_posts() -> None:
    Posted.objects.filter(posted_at__lt=timezone.now() - REMEMBERED_FOR).delete()


def _post_seeking(table: Table, host: str) -> None:
    free = table.most_seats - len(table.seats.all())

    def words() -> str:
        text = ngettext(
            "%(name)s has a table of %(game)s with %(count)s free seat.",
            "%(name)s has a table of %(game)s with %(count)s free seats.",
            free,
        )
        return text % {"name": host, "game": table.about.name, "count": free}

    about = f"{table.administrator_id} {table.created_at:%Y-%m-%d %H}"
    _post(News.TABLES, about, words, table.get_absolute_url())


def _result_of(table: Table) -> str:
    seats = sorted(table.seats.all(), key=lambda seat: seat.rank or table.most_seats)
    places = _places((seat.rank, seat.name) for seat in seats)
    return _("A game of %(game)s is over: %(places)s") % {
        "game": table.about.name,
        "places": places,
    }


def _places(ranked: Iterable[tuple[int | None, str]]) -> str:
    return ", ".join(f"{rank}. {name}" for rank, name in ranked)


def _invitation_to(tournament: Tournament) -> str:
    text = _("Open for entries: %(name)s (%(game)s)")
    text %= {"name": tournament.name, "game": tournament.game_name}
    if tournament.starts_at is None:
        return text
    start = tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone))
    return f"{text}\n{date_format(start, 'DATE_FORMAT')}, {start:%H:%M %Z}"


def _chats(kind: News) -> list[GroupChat]:
    return [chat for chat in GroupChat.objects.all() if kind in chat.news]


def _post(kind: News, about: object, words: Callable[[], str], path: str) -> None:
    """Once for each `about`. The words are asked for in each chat's language."""
    chats, key = _chats(kind), f"{kind} {about}"
    if not chats or Posted.objects.filter(key=key).exists():
        return
    with transaction.atomic():
        if Posted.objects.get_or_create(key=key)[1]:
            for chat in chats:
                with translation.override(chat.language):
                    jobs.post.enqueue(chat_id=chat.pk, text=words(), url=public_url(path))
