"""What is posted, and when. Nothing of a private table ever is."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from fairtable.club.group_chats import jobs, wording
from fairtable.club.models import Announcement, GroupChat, News, Posted
from fairtable.tables.events import GameEnded
from fairtable.tournaments.events import TournamentAnnounced, TournamentEnded
from fairtable.tournaments.models import Tournament

SEEKING_AFTER = timedelta(minutes=1)  # a table that fills at once needs no help
SEEKING_UNTIL = timedelta(minutes=10)
REMEMBERED_FOR = timedelta(days=7)


def post_announcement(announcement: Announcement) -> None:
    _post("announcement", announcement.pk)


def post_result(event: GameEnded) -> None:
    _post("result", event.table_id)


def post_new_tournament(event: TournamentAnnounced) -> None:
    _post("new tournament", event.tournament_id)


def post_tournament_result(event: TournamentEnded) -> None:
    """A correction can reopen a tournament, which then ends again."""
    if ended_at := Tournament.objects.get(id=event.tournament_id).ended_at:
        ending = f"{event.tournament_id} {ended_at.isoformat()}"
        _post("tournament result", event.tournament_id, once_for=ending)


def post_tables_that_seek_players() -> None:
    """At most one an hour for a member, so that nobody can flood the chat by opening tables."""
    if not _chats(News.TABLES):
        return
    now = timezone.now()
    opened = (now - SEEKING_UNTIL, now - SEEKING_AFTER)
    for table in wording.open_public_tables().filter(created_at__range=opened):
        hosts_hour = f"{table.administrator_id} {table.created_at:%Y-%m-%d %H}"
        _post("free seats", table.id, once_for=hosts_hour)


def forget_old_posts() -> None:
    Posted.objects.filter(posted_at__lt=timezone.now() - REMEMBERED_FOR).delete()


def _chats(kind: News) -> list[GroupChat]:
    return [chat for chat in GroupChat.objects.all() if kind in chat.news]


def _post(subject: str, about: int | str, once_for: str = "") -> None:
    """`about` is the id of the announcement, table or tournament. Each is posted once."""
    kind, write = wording.SUBJECTS[subject]
    chats, key = _chats(kind), f"{kind} {once_for or about}"
    if not chats or Posted.objects.filter(key=key).exists() or write(about) is None:
        return
    with transaction.atomic():
        if Posted.objects.get_or_create(key=key)[1]:
            for chat in chats:
                jobs.post_news.enqueue(chat_id=chat.pk, subject=subject, about=about)
