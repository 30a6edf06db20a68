"""A mixed night's games, and which of them each player would play."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.field_refusals import bad, checked_name
from fairtable.foundation.refused import Refused
from fairtable.lobby.actions import TableRequest
from fairtable.lobby.actions.opening import require_within
from fairtable.lobby.queries import offered_game
from fairtable.play_log.limits import MOST_PLAYERS
from fairtable.play_log.spellings import key_of
from fairtable.tournaments.actions import entering
from fairtable.tournaments.actions.editing import organising, require_mixed
from fairtable.tournaments.actions.entrants import changing_field, entry_of
from fairtable.tournaments.actions.requests import TournamentRequest, game_fields
from fairtable.tournaments.actions.running import changing
from fairtable.tournaments.limits import LONGEST_NAME, MOST_COPIES, MOST_GAMES, TABLE_SIZES
from fairtable.tournaments.models import Entry, Format, NightGame, Tournament
from fairtable.tournaments.queries.games import table_sizes

USUAL_AT_A_BOX = 4


@dataclass(frozen=True)
class Box:
    name: str
    fewest: int = 2
    most: int = USUAL_AT_A_BOX
    copies: int = 1
    lowest_wins: bool = False


def offer(member: Member, tournament_id: str, game: str | Box) -> NightGame:
    """A game of this site by its key, or a box. Offering one again changes it."""
    with organising(member, tournament_id) as tournament:
        require_mixed(tournament)
        return put_on_offer(tournament, game)


def put_on_offer(tournament: Tournament, game: str | Box) -> NightGame:
    fields = _box(game) if isinstance(game, Box) else _on_this_site(game)
    games, asked = list(tournament.games.all()), NightGame(tournament=tournament, **fields)
    same = [each.pk for each in games if _identity(each) == _identity(asked)]
    if not same and len(games) >= MOST_GAMES:
        raise Refused(
            "too_many_games", _("A night can have %(most)s games.") % {"most": MOST_GAMES}
        )
    asked.pk = same[0] if same else None
    asked.save()
    return asked


def take_off_offer(member: Member, tournament_id: str, game_id: int) -> None:
    """Tables that are playing it play on."""
    with organising(member, tournament_id) as tournament:
        tournament.games.filter(pk=game_id).update(is_offered=False)
        tournament.games.filter(pk=game_id, tables=None).delete()


def mark(
    member: Member, tournament_id: str, games: Collection[int], *, by_program: bool = False
) -> None:
    """It also enters the member, and checks them in."""
    entering.ENTRIES.spend(member.pk)
    with changing(tournament_id, entering=member) as tournament:
        require_mixed(tournament)
        entering.require_open(tournament, member)
        _mark(tournament, entering.enter(tournament, member, by_program=by_program), games)


def mark_for(organiser: Member, tournament_id: str, entry_id: int, games: Collection[int]) -> None:
    """For someone who is here with no phone, such as a visitor."""
    with changing_field(organiser, tournament_id) as tournament:
        require_mixed(tournament)
        entry = entry_of(tournament, entry_id)
        entry.needs_to_confirm = entry.needs_to_confirm or not entry.is_checked_in
        entry.is_checked_in = True
        _mark(tournament, entry, games)


def _mark(tournament: Tournament, entry: Entry, games: Collection[int]) -> None:
    offered = set(tournament.games.filter(is_offered=True).values_list("pk", flat=True))
    if not offered.issuperset(games):
        message = _("One of those games is no longer on offer. Please look again.")
        raise bad("games", message)
    entry.marks = sorted(set(games))
    entry.save()


def _identity(game: NightGame) -> tuple[bool, str]:
    return game.is_elsewhere, key_of(game.game_name)


def _box(box: Box) -> dict[str, Any]:
    sizes = range(2, MOST_PLAYERS + 1)
    require_within("fewest", _("The fewest players"), box.fewest, sizes)
    require_within("most", _("The most players"), box.most, range(box.fewest, sizes.stop))
    require_within("copies", _("The number of boxes"), box.copies, range(1, MOST_COPIES + 1))
    return {
        "game_name": checked_name("name", box.name, LONGEST_NAME),
        "more_is_better": not box.lowest_wins,
        "least_table_size": box.fewest,
        "usual_table_size": min(box.most, max(USUAL_AT_A_BOX, (box.fewest + box.most) // 2)),
        "table_size": box.most,
        "copies": box.copies,
    }


def _on_this_site(key: str) -> dict[str, Any]:
    """Never rated, since players in one room can see each other's screens."""
    about = offered_game(key).about
    most, terms = max(table_sizes(about), default=TABLE_SIZES[0]), TableRequest(key, 0, rated=False)
    fields = game_fields(TournamentRequest("", terms, Format.MIXED, most, prefers_computers=True))
    usual = min(most, max(about.usual_players, fields["least_table_size"]))
    return fields | {"usual_table_size": usual}
