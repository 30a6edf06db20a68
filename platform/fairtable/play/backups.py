"""A backup holds each game's seed, and so its hidden cards and the dice to come."""

import dataclasses

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Member
from fairtable.notifications.actions import notify_all
from fairtable.notifications.models import Kind
from fairtable.play.moving import uptime
from fairtable.play.moving.changes import change
from fairtable.play.state.draft import Draft
from fairtable.tables.models import CannotBePlayed, Table, TableState
from fairtable.tables.queries import players_at
from games.messages import Message, Player, say, to_json

_RESTORED = say(
    "The site was restored from a backup, and this game's cards or dice may have become known "
    "since. It goes on unrated, and you may leave at no cost."
)


def note_backup_download(member: Member) -> None:
    """In the log of each game with secrets or dice at which the member has a seat."""
    for table in Table.objects.filter(seats__member=member, state=TableState.PLAYING):
        if _has_something_to_hide(table):
            seat = table.seats.get(member=member).number or 0
            said = say(
                "%(player)s downloaded a backup of the site, which holds this game's hidden cards "
                "or dice.",
                player=Player(seat),
            )
            _log(table, said)


def unrate_restored_games() -> int:
    """For a restored site that is not yet running. Returns how many games it changed."""
    now = uptime.now()
    playing = Table.objects.filter(state=TableState.PLAYING, was_restored=False)
    tables = [table for table in playing if _has_something_to_hide(table)]
    for table in tables:
        with transaction.atomic():
            table.rated, table.was_restored = False, True
            table.save(update_fields=["rated", "was_restored"])
            _log(table, _RESTORED, now)
            news = say("%(game)s: %(news)s", game=table.about.name, news=_RESTORED)
            notify_all(players_at(table), Kind.TABLE_NEWS, news, table.get_absolute_url())
    return len(tables)


def _has_something_to_hide(table: Table) -> bool:
    """A game whose rules are missing is taken to have."""
    return table.about.has_secrets or table.about.has_chance


def _log(table: Table, said: Message, now: int | None = None) -> None:
    def edit(draft: Draft) -> None:
        # This process may remember the game as it was before it was unrated.
        if table.was_restored:
            terms = dataclasses.replace(draft.snapshot.terms, rated=False, was_restored=True)
            draft.set(terms=terms)
        if draft.snapshot.is_playing:
            draft.remark(said)

    try:
        change(table.id, edit, now)
    except CannotBePlayed:
        _log_while_set_aside(table, said)


@transaction.atomic
def _log_while_set_aside(table: Table, said: Message) -> None:
    line = to_json(said)
    Table.objects.filter(id=table.id).update(
        revision=F("revision") + 1,
        log_length=F("log_length") + 1,
        latest_lines=[{"version": table.version, "seat": None, "line": line}],
    )
    table.remarks.create(version=table.version, line=line, made_at=timezone.now())
