"""The games on offer, who is here to play them, and what an open table still needs."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.core.cache import cache
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Member
from fairtable.foundation.field_refusals import bad
from fairtable.foundation.milliseconds import DAY, between
from fairtable.foundation.prepared import prepared
from fairtable.foundation.refused import Refused
from fairtable.lobby import sides
from fairtable.lobby.models import (
    ClubEntries,
    ClubOptions,
    Interest,
    Invitation,
    Rematch,
    Withdrawal,
)
from fairtable.presence.models import Presence, Status
from fairtable.presence.queries import online, presence_of
from fairtable.tables.log import voice
from fairtable.tables.models import Seat, Table, TableState
from fairtable.tables.queries import live_seats
from fairtable.talk.blocks.models import Block
from fairtable.talk.blocks.queries import blocked_ids, unagreed_at
from fairtable.talk.friends.models import Friendship
from games.contract import About, AnyGame
from games.options import BadOptions, Options, Value, complete
from games.tools.registry import GAMES

LOOKS_BACK = timedelta(days=28)
MOST_GAMES_READ = 5000
FEWEST_GAMES = 5  # below this, the busiest hour would be chance
BUSIEST = 3
REMEMBERED_SECONDS = 60

MOST_LISTED, MOST_SUGGESTED = 30, 6

OFFER_COMPUTERS_AFTER = timedelta(seconds=15)
# Going from one page to the next also closes a socket, for a moment.
GONE_AFTER_LEAVING = timedelta(seconds=3)
TURN_BASED_AGREEMENT_AWAITED_FOR = DAY  # a live table waits as long as for a call back


@dataclass(frozen=True)
class PlayersOnline:
    online: int
    available: int  # online, and in no game


def offered_games() -> dict[str, AnyGame]:
    """The games for which a table can be opened."""
    withdrawn = _withdrawn()
    return {key: game for key, game in GAMES.items() if key not in withdrawn}


@prepared
def _withdrawn() -> QuerySet[Withdrawal, str]:
    return Withdrawal.objects.values_list("game", flat=True)


def offered_game(key: str) -> AnyGame:
    games = offered_games()
    if key in games:
        return games[key]
    if key in GAMES:
        message = _("%(game)s has been withdrawn from this site. No new game of it can start.")
        raise Refused("withdrawn", message % {"game": GAMES[key].about.name})
    message = _("Choose one of the games offered here: %(keys)s.") % {"keys": ", ".join(games)}
    raise bad("game", message)


def in_a_game(member_field: str) -> Exists:
    return Exists(live_seats().filter(member=OuterRef(member_field)))


def players_online() -> dict[str, PlayersOnline]:
    """A game's players have sat at one of its tables. A newcomer counts for every game."""
    playing: defaultdict[str | None, list[bool]] = defaultdict(list)
    for game, is_playing in _interests_of_those_online():
        playing[game].append(is_playing)
    players = {key: playing[key] + playing[None] for key in GAMES}
    return {key: PlayersOnline(len(here), here.count(False)) for key, here in players.items()}


@prepared
def _interests_of_those_online() -> QuerySet[Presence, tuple[str | None, bool]]:
    return online().values_list("member__interests__game", in_a_game("member"))


def club_options(about: About) -> dict[str, Value]:
    return club_options_by_game([about])[about.key] if about.options else {}


def club_options_by_game(games: Iterable[About]) -> dict[str, dict[str, Value]]:
    """A stored value that a game's package no longer offers gives way to the game's default."""
    stored = dict(ClubOptions.objects.values_list("game", "options"))
    return {
        about.key: {
            option.key: (
                option.choice(stored.get(about.key, {}).get(option.key)) or option.choices[0]
            ).value
            for option in about.options
        }
        for about in games
    }


def checked_options(about: About, asked: Options | None) -> dict[str, Value]:
    """A value for each of the game's options. An unknown key or value is refused."""
    try:
        return complete(about.options, {**club_options(about), **(asked or {})})
    except BadOptions as error:
        raise bad("options", voice().speak(error.reason)) from None


def club_entries(about: About) -> dict[tuple[str, str], list[str]]:
    """By the list's key and the language."""
    rows = ClubEntries.objects.filter(game=about.key)
    return {(row.key, row.language): row.entries for row in rows}


@dataclass(frozen=True)
class Hour:
    starts_at: datetime  # today, so that a browser shows it with today's summer time
    games: int
    percent_of_peak: int


def games_by_hour(game: str) -> list[Hour]:
    """The 24 hours of the day in UTC, or none when too little has been played."""
    counted = cache.get_or_set("games_by_hour", _count, REMEMBERED_SECONDS) or Counter()
    counts = [counted[game, hour] for hour in range(24)]
    if sum(counts) < FEWEST_GAMES:
        return []
    today = timezone.now().replace(minute=0, second=0, microsecond=0)
    return [
        Hour(today.replace(hour=hour), games, 100 * games // max(counts))
        for hour, games in enumerate(counts)
    ]


def busiest(hours: list[Hour]) -> list[Hour]:
    return sorted((hour for hour in hours if hour.games), key=lambda hour: -hour.games)[:BUSIEST]


def _count() -> Counter[tuple[str, int]]:
    recent = Table.objects.filter(
        ended_at__gte=timezone.now() - LOOKS_BACK, state=TableState.FINISHED
    ).order_by("-ended_at")
    starts = recent.values_list("game", "started_at")[:MOST_GAMES_READ]
    return Counter((game, started_at.hour) for game, started_at in starts if started_at)


def invitations_for(guest: Member) -> QuerySet[Invitation]:
    """Those that can still be accepted: the table has a free seat, and the host is still at it."""
    seats, host = Seat.objects.filter(table=OuterRef("table")).order_by(), OuterRef("host")
    blocks = Block.objects.filter(
        Q(member=guest.pk, blocked=host) | Q(member=host, blocked=guest.pk)
    )
    return Invitation.objects.filter(
        Exists(seats.filter(member=host)),
        ~Exists(blocks),
        guest=guest.pk,
        is_declined=False,
        table__state=TableState.OPEN,
        table__most_seats__gt=seats.values("table").annotate(count=Count("pk")).values("count"),
    )


def are_friends(member_id: int, member_field: str) -> Exists:
    other = OuterRef(member_field)
    pair = Q(asker=member_id, asked=other) | Q(asker=other, asked=member_id)
    return Exists(Friendship.objects.filter(pair, state=Friendship.State.ACCEPTED))


def rematch_of(previous: Table, member: Member) -> Table | None:
    """The new table, while this member can still join it or is playing at it."""
    return next((rematch.table for rematch in _rematches(previous.id, member.pk)), None)


@prepared
def _rematches(previous: str, member: int) -> QuerySet[Rematch]:
    is_playing = Q(table__seats__member=member, table__seats__occupied=True)
    found = Rematch.objects.filter(Q(table__state=TableState.OPEN) | is_playing, previous=previous)
    return found.select_related("table")[:1]


def why_no_rematch(previous: Table, member: Member, again: Table | None = None) -> str | None:
    """Only what the member could know anyway: another's block is never the reason."""
    others = [s.member for s in previous.seats.all() if s.member and s.member_id != member.pk]
    if any(other.deleted_at or other.is_suspended for other in others):
        return _("One of this game's players can no longer play here.")
    if others and blocked_ids(member) & {other.pk for other in others}:
        return _("You have blocked one of this game's players.")
    if again and again.invitations.filter(is_declined=True).exclude(guest=member).exists():
        return _("One of this game's players has declined a rematch.")
    return None


def members_to_invite(host: Member, table: Table) -> list[Member]:
    """Those invited, then those online and in no game: friends first, then the game's players."""
    found: list[Any] = _invited_or_free(host.pk, table.id, table.game, table.turned_away)
    free = [member for member in found if not (member.is_invited or member.is_suspended)]
    return [member for member in found if member.is_invited] + free[:MOST_SUGGESTED]


@prepared
def _invited_or_free(host: int, table: str, game: str, turned_away: list[int]) -> QuerySet[Member]:
    invitations, member = Invitation.objects.filter(table=table), OuterRef("member")
    free = online().filter(
        ~in_a_game("member"),
        ~Q(member__pk__in=turned_away),
        ~Exists(Seat.objects.filter(table=table, member=member)),
        ~Exists(Block.objects.filter(member=host, blocked=member)),
        member__removed_at=None,
        member__deleted_at=None,
    )
    their_own = invitations.filter(guest=OuterRef("pk"))
    return (
        Member.with_guests.filter(pk__in=free.values("member").union(invitations.values("guest")))
        .annotate(
            is_invited=Exists(their_own),
            has_declined=Exists(their_own.filter(is_declined=True)),
            is_friend=are_friends(host, "pk"),
            plays_it=Exists(Interest.objects.filter(member=OuterRef("pk"), game=game)),
        )
        .select_related("presence")
        .order_by("-is_invited", "-is_friend", "-plays_it", "presence__announced", "pk")
    )[:MOST_LISTED]


def missing_to_start(table: Table, seated: int) -> str | None:
    least = max(seated, sides.fewest_players(table) if table.about.sides else 0)
    short = next((size for size in table.about.players if size >= least), seated) - seated
    if short <= 0:
        return None
    return ngettext(
        "The game needs %(count)s more player.", "The game needs %(count)s more players.", short
    ) % {"count": short}


def is_ready(seat: Seat) -> bool:
    if seat.always_ready or seat.member is None or seat.table.is_turn_based:
        return True
    is_fresh = between(seat.confirmed_at, timezone.now()) <= seat.table.pace.ready_for
    return is_fresh and not _has_gone_since(seat.member, seat.confirmed_at)


def _has_gone_since(member: Member, agreed_at: datetime) -> bool:
    """They have signed out, closed the site, dropped offline, or begun another live game."""
    if member.access_changed_at and member.access_changed_at > agreed_at:
        return True
    if presence := getattr(member, "presence", None):
        if presence_of(member) == Status.OFFLINE:
            return True
        if presence.left_at and agreed_at < presence.left_at <= timezone.now() - GONE_AFTER_LEAVING:
            return True
    return live_seats().filter(member=member, table__started_at__gte=agreed_at).exists()


def called_back(table: Table) -> list[Seat]:
    """Whose confirmation the start is waiting for."""
    if table.state != TableState.OPEN or table.start_asked_at is None:
        return []
    undecided = seats_yet_to_agree(table)
    return [seat for seat in table.seats.all() if seat in undecided or not is_ready(seat)]


def unagreed_blocks(table: Table) -> list[Block]:
    """Whoever has blocked another at the table must agree to play them."""
    return unagreed_at(table.id, [seat.member_id for seat in table.seats.all() if seat.member_id])


def seats_yet_to_agree(table: Table) -> list[Seat]:
    blockers = {block.member_id for block in unagreed_blocks(table)}
    return [seat for seat in table.seats.all() if seat.member_id in blockers] if blockers else []
