"""Closing the entries, and settling what depends on how many came."""

from collections import Counter
from itertools import permutations
from random import Random

from django.utils import timezone

from fairtable.ratings.formulas import START
from fairtable.ratings.models import Rating
from fairtable.tournaments.actions.announcing import announce_next_week
from fairtable.tournaments.actions.editing import fill_free_places, set_status
from fairtable.tournaments.actions.telling import tell
from fairtable.tournaments.limits import MOST_ROUNDS
from fairtable.tournaments.models import Entry, Format, State, Tournament
from fairtable.tournaments.queries.next_round import kept_apart
from fairtable.tournaments.queries.scorecard import Scorecard, entries_in
from fairtable.tournaments.seating.draw import paired
from games.messages import say


def has_enough_players(tournament: Tournament) -> bool:
    """Those who wait count too, since they get the places of those who have not come."""
    entries = (each for each in entries_in(tournament.id) if each.status != Entry.Status.WITHDRAWN)
    return sum(_is_here(tournament, entry) for entry in entries) >= tournament.fewest_players


def begin(tournament: Tournament) -> None:
    _give_away_places_of_the_absent(tournament)
    tournament.state = State.RUNNING
    tournament.started_at = tournament.next_round_at = timezone.now()
    tournament.is_reminded = True
    card = Scorecard(tournament)
    players = [
        entry for entry in card.entries.values() if entry.can_play and _is_here(tournament, entry)
    ]
    if tournament.sides and not tournament.seats_whoever_is_here:
        _pair_the_rest(card, players)
    if tournament.format == Format.LEAGUE:
        largest = _divide(tournament, players)
        needed = min(MOST_ROUNDS, tournament.sizes.rounds_to_meet_everyone(largest))
        tournament.until_all_met = tournament.rounds is None
        tournament.rounds = tournament.rounds or needed
    elif tournament.format == Format.KNOCKOUT:
        tournament.going_on = tournament.going_on or _going_on(tournament, len(players))
    announce_next_week(tournament)


def _is_here(tournament: Tournament, entry: Entry) -> bool:
    is_expected = entry.is_checked_in or tournament.format == Format.LEAGUE
    return is_expected and not entry.member.is_suspended


def _give_away_places_of_the_absent(tournament: Tournament) -> None:
    fill_free_places(tournament)
    entries = entries_in(tournament.id)
    here = {entry for entry in entries if _is_here(tournament, entry)}
    waiting = [entry for entry in entries if entry.status == Entry.Status.WAITING and entry in here]
    absent = [e for e in entries if e.status == Entry.Status.ENTERED and e not in here]
    for lucky, unlucky in zip(waiting, reversed(absent), strict=False):
        set_status(lucky, Entry.Status.ENTERED)
        set_status(unlucky, Entry.Status.WAITING)
        tell(tournament, [lucky], say("A place has come free, and it is yours."))
        news = say("You had not checked in, so your place went to someone who was waiting.")
        tell(tournament, [unlucky], news)


def _pair_the_rest(card: Scorecard, players: list[Entry]) -> None:
    """By lot, where partners stay together to the end."""
    tournament, able = card.tournament, {entry.pk for entry in players}
    pairs = [pair for pair in card.pairs if set(pair) <= able]
    singles = sorted(able.difference(*pairs))
    tournament.entries.exclude(pk__in=[pk for pair in pairs for pk in pair]).update(partner=None)
    Random(tournament.seed).shuffle(singles)
    for side in paired(singles, kept_apart(players), {}) if len(players) > 2 else ():
        for one, other in permutations(side, 2):
            Entry.objects.filter(pk=one).update(partner=card.entries[other].member_id)


def _divide(tournament: Tournament, players: list[Entry]) -> int:
    """By Elo, where the organiser has not chosen. Gives the size of the largest division."""
    count = max(1, min(tournament.divisions, len(players) // tournament.fewest_players))
    tournament.divisions = count
    members = [entry.member_id for entry in players]
    ratings = Rating.objects.filter(game=tournament.game_key or "", member__in=members)
    elo = dict(ratings.values_list("member", "elo"))
    tournament.entries.filter(division__gt=count).update(division=count)
    taken = Counter(min(entry.division, count) for entry in players if entry.division)
    unplaced = [entry for entry in players if entry.division is None]
    even = Counter(1 + at % count for at in range(len(players)))
    free = sorted((even - taken).elements())
    for entry in sorted(unplaced, key=lambda entry: -elo.get(entry.member_id, START)):
        entry.division = free.pop(0)
        taken[entry.division] += 1
    Entry.objects.bulk_update(unplaced, ["division"])
    return max(taken.values())


def _going_on(tournament: Tournament, players: int) -> int:
    """The better half of each table, or fewer if that would take more rounds than were asked."""
    most_rounds = tournament.rounds or MOST_ROUNDS
    for going_on in range(tournament.table_size // 2, 1, -1):
        if tournament.sizes.rounds_of_a_knockout(players, going_on) <= most_rounds:
            return going_on
    return 1
