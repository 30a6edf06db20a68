"""What members are told of a tournament, and what its page records."""

from collections.abc import Iterable, Sequence
from typing import Any

from accounts.models import Member
from fairtable.notifications.actions import notify, notify_all
from fairtable.notifications.models import Kind
from fairtable.tournaments.models import Entry, Season, Tournament
from fairtable.tournaments.scoring.standings import Standing
from games.messages import Message, say, to_json


def tell(
    tournament: Tournament,
    entries: Iterable[Entry],
    message: Message,
    kind: Kind = Kind.TOURNAMENT,
    sender: Member | None = None,
) -> None:
    news = say("%(tournament)s: %(news)s", tournament=tournament.name, news=message)
    members = [entry.member_id for entry in entries]
    notify_all(members, kind, news, tournament.get_absolute_url(), sender=sender)


def tell_everyone(tournament: Tournament, message: Message, sender: Member | None = None) -> None:
    entries = tournament.entries.exclude(status=Entry.Status.WITHDRAWN)
    tell(tournament, entries.exclude(member=sender), message, sender=sender)


def tell_organiser(tournament: Tournament, message: Message) -> None:
    tell(tournament, [Entry(member_id=tournament.organiser_id)], message, Kind.TOURNAMENT_ROUND)


def tell_season_places(season: Season, ranked: Sequence[tuple[Member, Standing]]) -> None:
    for member, standing in ranked:
        news = say(
            "The season %(season)s is over, and your place is %(rank)s of %(players)s.",
            season=season.name,
            rank=standing.rank,
            players=len(ranked),
        )
        notify(member, Kind.TOURNAMENT, news, season.get_absolute_url())


def note(tournament: Tournament, author: Member | None, message: Message, **about: Any) -> None:
    tournament.notes.create(author=author, message=to_json(message), **about)
