"""Logging a play and correcting it. None of it moves Elo or reputation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from http import HTTPStatus

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from accounts.permissions import Audience, require, require_right_to_write
from fairtable.foundation.field_refusals import bad, checked_name
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.refused import Refused
from fairtable.notifications.actions import notify_all, take_back_all
from fairtable.notifications.models import Kind
from fairtable.play_log import limits, queries
from fairtable.play_log.models import NOBODY, Play, Player, Spelling, Title
from fairtable.play_log.results import Result, ranked, winners
from fairtable.play_log.spellings import key_of
from fairtable.talk.blocks.queries import among
from games.messages import Message, say

LOGGING = Rate(
    "logged_plays",
    most=300,
    seconds=3600,
    refusal=gettext_lazy("You can log or correct %(most)s plays in %(period)s. Try again later."),
)
# Somewhere it is already tomorrow.
LATEST_ZONE = timedelta(hours=14)


@dataclass(frozen=True)
class Named:
    who: Member | str  # or a visitor's name
    result: Result


@dataclass(frozen=True)
class PlayRequest:
    game: str
    date: date
    ending: str
    players: Sequence[Named]


@transaction.atomic
def log(member: Member, request: PlayRequest) -> Play:
    require_right_to_write(member)
    play = Play(logged_by=member)
    store(play, _checked(member, request, already_in=set()))
    LOGGING.spend(member.pk)
    news = say("%(name)s has logged a play of %(game)s with you.", **_words(member, play))
    _tell(member, play, _members_in(play), news)
    return play


@transaction.atomic
def correct(member: Member, play_id: int, request: PlayRequest, edition: int | None = None) -> None:
    require_right_to_write(member)
    play = _locked(play_id)
    if not queries.may_correct(member, play):
        raise _not_theirs(play, _("Only its players, or whoever logged it, can correct a play."))
    if edition not in (None, play.edition):
        raise Refused("stale", _("Someone has just changed this play. Please open it again."))
    for gone in set(play.taken_off.all()) & {each.who for each in request.players}:
        raise bad("players", _("%(name)s has asked not to be named here.") % {"name": gone.name})
    before, play.corrected_by = _members_in(play), member
    store(play, _checked(member, request, already_in=before))
    LOGGING.spend(member.pk)
    news = say("%(name)s has corrected a play of %(game)s.", **_words(member, play))
    _tell(member, play, {*before, *_members_in(play), play.logged_by_id}, news)


@transaction.atomic
def take_off(member: Member, play_id: int) -> None:
    """Their place stays, with no name, so that nobody else's changes."""
    play = _locked(play_id)
    if play.players.filter(member=member).update(member=None, guest=NOBODY):
        play.taken_off.add(member)
        play.edition += 1
        play.save()


@transaction.atomic
def delete(member: Member, play_id: int) -> None:
    play = _locked(play_id)
    if not queries.may_delete(member, play):
        raise _not_theirs(play, _("Only whoever logged a play, or a moderator, can delete it."))
    discard(play)


@transaction.atomic
def rename(moderator: Member, title: Title, name: str) -> Title:
    """With another game's name, the two become one, which answers to both spellings."""
    require(moderator, Audience.MODERATOR)
    name = checked_name("game", name, limits.LONGEST_TITLE)
    kept = Spelling.objects.get_or_create(key=key_of(name), defaults={"title": title})[0].title
    if kept != title:
        title.plays.update(title=kept)
        title.spellings.update(title=kept)
        title.delete()
    kept.name = name
    kept.save()
    return kept


def store(play: Play, request: PlayRequest) -> None:
    """In the caller's transaction, for a caller who has checked the names."""
    results = ranked([each.result for each in request.players], request.ending)
    play.title, play.date, play.ending = _title(request.game), request.date, request.ending
    play.edition += 1
    play.save()
    play.players.all().delete()
    unnamed = set(play.taken_off.all())
    named = [NOBODY if each.who in unnamed else each.who for each in request.players]
    Player.objects.bulk_create(
        Player(
            play=play,
            **{"guest" if isinstance(who, str) else "member": who},
            team=result.team,
            score=result.score,
            rank=result.rank or 1,
            has_won=has_won,
        )
        for who, result, has_won in zip(named, results, winners(results, play.ending), strict=True)
    )


def discard(play: Play) -> None:
    take_back_all(Q(kind=Kind.LOGGED_PLAY, url=play.get_absolute_url()))
    play.delete()


def _checked(member: Member, request: PlayRequest, already_in: set[int]) -> PlayRequest:
    if not limits.EARLIEST_DAY <= request.date <= (timezone.now() + LATEST_ZONE).date():
        message = _("Give a day from %(year)s up to today.") % {"year": limits.EARLIEST_DAY.year}
        raise bad("date", message)
    if not 1 <= len(request.players) <= limits.MOST_PLAYERS:
        raise bad("players", _("Name from 1 to %(most)s players.") % {"most": limits.MOST_PLAYERS})
    members = [each.who for each in request.players if isinstance(each.who, Member)]
    for twice in (each for each in members if members.count(each) > 1):
        raise bad("players", _("%(name)s is named twice.") % {"name": twice.name})
    # Nobody can put a play on the profile of someone who has blocked them.
    blocks = among([member.pk, *(each.pk for each in members)]).filter(blocked=member)
    unlinked = set(blocks.values_list("member", flat=True)) - already_in
    return replace(
        request,
        game=checked_name("game", request.game, limits.LONGEST_TITLE),
        players=[_checked_player(each, unlinked) for each in request.players],
    )


def _checked_player(player: Named, unlinked: set[int]) -> Named:
    who, team = player.who, player.result.team.strip()
    if isinstance(who, str):
        who = checked_name("players", who, limits.LONGEST_NAME)
    elif who.pk in unlinked:
        who = who.name
    team = team and checked_name("players", team, limits.LONGEST_NAME)
    return Named(who, replace(player.result, team=team))


def _title(name: str) -> Title:
    """A spelling that no play uses any more, such as a corrected slip, gives way to a new one."""
    spelling = Spelling.objects.get_or_create(
        key=key_of(name), defaults={"title": lambda: Title.objects.create(name=name)}
    )[0]
    title = spelling.title
    if title.name != name and not title.plays.exists():
        title.name = name
        title.save()
    return title


def _locked(play_id: int) -> Play:
    return queries.find(play_id, Play.objects.select_for_update(no_key=True))


def _members_in(play: Play) -> set[int]:
    return {pk for pk in play.players.values_list("member", flat=True) if pk}


def _words(member: Member, play: Play) -> dict[str, str]:
    return {"name": member.name, "game": play.title.name}


def _tell(sender: Member, play: Play, member_ids: set[int], news: Message) -> None:
    told = Member.objects.filter(pk__in=member_ids - {sender.pk}, deleted_at=None)
    ids = list(told.values_list("pk", flat=True))
    notify_all(ids, Kind.LOGGED_PLAY, news, play.get_absolute_url(), sender=sender)


def _not_theirs(play: Play, message: str) -> Refused:
    if play.seated_at:
        message = _("A tournament seated this play, so its organiser corrects it there.")
    return Refused("not_yours", message, HTTPStatus.FORBIDDEN)
