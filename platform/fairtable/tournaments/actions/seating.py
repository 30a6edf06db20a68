"""Seating a round, and making its unplayed tables follow the results and the field."""

from collections.abc import Callable, Collection, Iterable
from datetime import timedelta
from itertools import count, groupby
from threading import Lock
from typing import TypeVar
from weakref import WeakValueDictionary

from django.utils import timezone

from fairtable.foundation.concurrency.confined import run_confined
from fairtable.foundation.news import live
from fairtable.notifications.models import Kind
from fairtable.play.moving import uptime
from fairtable.play.state import downtime
from fairtable.tournaments import limits
from fairtable.tournaments.actions import ending, tables
from fairtable.tournaments.actions.editing import editing, set_next_round
from fairtable.tournaments.actions.telling import call_off, tell, tell_everyone, tell_organiser
from fairtable.tournaments.models import Entry, Format, Place, Round, RoundTable, State, Tournament
from fairtable.tournaments.queries import next_round
from fairtable.tournaments.queries.finding import find
from fairtable.tournaments.queries.scorecard import Scorecard, entries_in
from fairtable.tournaments.seating.draw import Draw
from fairtable.tournaments.seating.values import Schedule, people_at
from games.messages import Param, say

TRIES = 5  # after which the sweep tries again
LARGEST_SEARCHED_HERE = 16  # players
LONGEST_SEARCH_SECONDS = 120

T = TypeVar("T")

# So that the sweep does not draw a round too, while an organiser's request is doing it.
_seating: "WeakValueDictionary[str, Lock]" = WeakValueDictionary()


def searched(players: int, search: Callable[..., T], *arguments: object) -> T:
    """For a large field in a child process, so that it slows no move and no page."""
    if players <= LARGEST_SEARCHED_HERE:
        return search(*arguments)
    return run_confined(search, *arguments, cpu_seconds=LONGEST_SEARCH_SECONDS)


def seat_round_if_due(tournament_id: str) -> None:
    with _seating.setdefault(tournament_id, Lock()):
        _make_draw(tournament_id, _draw_if_due, _seat_or_end)
    tables.start_the_rest(tournament_id)


def redraw(tournament_id: str, *, is_asked: bool = False) -> None:
    """The round's unplayed tables, if they are out of date. Call it with no transaction open."""

    def needed(tournament: Tournament) -> Draw | None:
        if tournament.is_elsewhere and not (is_asked or tournament.previews_seating):
            return None  # which saves reading it all, after each result
        part = next_round.unplayed_now(tournament)
        is_needed = part and (part.can_be_redrawn if is_asked else part.is_redrawn_unasked)
        return part.draw if part and is_needed else None

    _make_draw(tournament_id, needed, _seat_again)


def replan(tournament_id: str) -> None:
    """A league's rounds to come, if its field has changed. Call it with no transaction open."""
    _make_draw(tournament_id, _plan_if_out_of_date, _keep_plan)


def mend(tournament: Tournament, now: int) -> None:
    """All that needs no new draw, and so moves nobody else."""
    if (part := next_round.unplayed_now(tournament)) is None:
        return
    round, entries = part.round.row, part.card.entries
    if part.is_proposed and not part.draw.is_playable:
        round.delete()
        set_next_round(tournament, timezone.now())  # and so it waits for players, or ends
        return
    substitutes = part.substitutes
    for old, new in substitutes.items():
        hand_over(part.seated[old].place, entries[new])
    if part.is_proposed:
        return
    if tournament.is_elsewhere:
        _mark_empty_chairs(part, besides=substitutes)
    elif not part.begun:  # someone who leaves before the round's first game wins nothing from it
        gone = [pk for pk in part.gone if not entries[pk].can_play]
        round.places.filter(table=None, entry__in=gone).delete()
    if substitutes:
        _unseat(tournament, round, [entries[pk] for pk in substitutes])
        newcomers = [entries[pk] for pk in substitutes.values()]
        call(tournament, round, newcomers, now, has_changed=True)


def hand_over(place: Place, entry: Entry) -> None:
    """As a new row, so that a result form which is still open cannot score the wrong player."""
    place.delete()
    Place.objects.create(
        round_id=place.round_id, table_id=place.table_id, turn=place.turn, entry=entry
    )
    # Whoever agreed to play someone whom they had blocked is asked again.
    Place.objects.filter(round=place.round_id, table=place.table_id).update(is_warned=False)


def publish(tournament: Tournament, round: Round, now: int) -> None:
    """Players learn where they sit, and each table starts as soon as its players are ready."""
    round.state, round.begins_at = Round.State.PLAYING, timezone.now()
    if tournament.round_seconds:
        round.ends_at = round.begins_at + timedelta(seconds=tournament.round_seconds)
    round.downtime_counted = downtime.total()
    if round.number == 1 and not tournament.is_mixed:
        _tell_the_unseated(tournament)
    call(tournament, round, list(tournament.entries.filter(places__round=round)), now)


def call(
    tournament: Tournament,
    round: Round,
    entries: Collection[Entry],
    now: int,
    *,
    has_changed: bool = False,
) -> None:
    """Starts the tables that are ready, and tells these players where they sit."""
    if has_changed:
        call_off(tournament, entries)
    tables.give_time_to_get_ready(tournament, round)
    left = tables.start_those_ready(tournament, round, now)
    places = round.places.filter(entry__in=entries, is_absent=False)
    if not has_changed:  # whoever plays on this site is told when their game starts
        starting = [each for each in left if not (each.choice or tournament).is_elsewhere]
        places = places.filter(table__game=None).exclude(table__in=starting)
    places = places.select_related("entry", "table__choice").order_by("table")
    # People at a real table, or in a live game that has started, are waiting now.
    by = round.ready_by or (timezone.now() if tournament.has_check_in else None)
    for table, company in groupby(places, lambda place: place.table):
        if table is None:
            news = say("You have a bye in round %(round)s. It counts as a win.", round=round.number)
            if not tournament.bye_is_a_win:
                news = say("You sit out round %(round)s, for average points.", round=round.number)
        elif game := table.choice:
            words: dict[str, Param] = {"game": game.game_name, "table": table.number}
            news = say("You play %(game)s at table %(table)s.", **words)
        else:
            words = {"round": round.number, "table": table.number}
            news = say("Round %(round)s is seated, and you are at table %(table)s.", **words)
        if has_changed:
            news = say("The seating has changed. %(news)s", news=news)
        told = [place.entry for place in company if place.entry]
        tell(tournament, told, news, Kind.TOURNAMENT_ROUND, act_by=by if table else None)
    ending.close_round_if_over(tournament, round)


def fill_tables(
    round: Round, rows: Iterable[RoundTable], orders: Iterable[Iterable[int | None]]
) -> None:
    Place.objects.bulk_create(
        Place(round=round, table=row, entry_id=pk, turn=turn)
        for row, order in zip(rows, orders, strict=True)
        for turn, pk in enumerate(order)
    )


def _make_draw(
    tournament_id: str,
    needed: Callable[[Tournament], Draw | None],
    keep: Callable[[Tournament, Draw, Schedule, int], None],
) -> None:
    """A draw can take seconds, so it is made with no lock, and kept if nothing has changed."""
    for _try in range(TRIES):
        if (draw := needed(find(tournament_id))) is None:
            return
        to_place = 0 if draw.is_planned else len(draw.everyone)
        schedule, now = searched(to_place, draw.made) if draw.is_playable else {}, uptime.now()
        with editing(tournament_id) as tournament:
            if needed(tournament) == draw:
                keep(tournament, draw, schedule, now)
                return


def _store(tournament: Tournament, round: Round, draw: Draw, schedule: Schedule) -> None:
    """Seats a draw at the round's tables that have no players, and at as many more as it needs."""
    taken = set(round.tables.exclude(places=None).values_list("number", flat=True))
    numbers = (number for number in count(1) if number not in taken)
    seatings = [rounds[draw.number] for rounds in schedule.values()]
    byes = [Place(round=round, entry_id=pk) for seating in seatings for pk in seating.byes]
    Place.objects.bulk_create(byes)
    drawn = [table for seating in seatings for table in seating.tables]
    rows = [RoundTable(round=round, number=next(numbers)) for _players in drawn]
    RoundTable.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["round", "number"], update_fields=["state"]
    )
    fill_tables(round, rows, map(people_at, drawn) if tournament.is_elsewhere else drawn)
    round.tables.filter(places=None).delete()
    round.is_final = draw.is_final
    if tournament.format == Format.SWISS and round.number > 1:
        round.drawn_from = next_round.points_digest(Scorecard(tournament).before(round.number))
    round.save()
    if tournament.format == Format.LEAGUE:
        # A draw for part of a round plans nothing, and the later rounds are then planned afresh.
        tournament.schedule = schedule if draw.last_scheduled else {}
    if draw.until_all_met:
        tournament.rounds = max(number for rounds in schedule.values() for number in rounds)


def _tell_the_unseated(tournament: Tournament) -> None:
    unseated = tournament.entries.filter(status=Entry.Status.ENTERED, places=None)
    absent = list(unseated.filter(is_checked_in=False))
    news = say("It has started without you, because you had not checked in.")
    if tournament.seats_whoever_is_here and (tournament.rounds or 0) > 1:
        news = say("%(news)s Check in to play in the next round.", news=news)
    call_off(tournament, absent)
    tell(tournament, absent, news)


def _draw_if_due(tournament: Tournament) -> Draw | None:
    moment = tournament.next_round_at
    if tournament.state == State.RUNNING and moment is not None and moment <= timezone.now():
        return next_round.next_draw(Scorecard(tournament))
    return None


def _seat_or_end(tournament: Tournament, draw: Draw, schedule: Schedule, now: int) -> None:
    assert tournament.next_round_at
    if ending.stop_if_game_is_withdrawn(tournament):
        return
    if next_round.is_complete(Scorecard(tournament)):
        ending.finish(tournament)
    elif draw.is_playable:
        preview = limits.PREVIEW_LASTS if tournament.has_check_in else limits.SLOW_PREVIEW_LASTS
        round = tournament.seated_rounds.create(
            number=draw.number, begins_at=timezone.now() + preview
        )
        _store(tournament, round, draw, schedule)
        tournament.next_round_at = None
        if tournament.previews_seating:
            news = say("The seating of round %(round)s is ready for you to see.", round=draw.number)
            tell_organiser(tournament, news, by=round.begins_at)
        else:
            publish(tournament, round, now)
    elif timezone.now() >= tournament.next_round_at + limits.WAITS_FOR_PLAYERS:
        ending.skip_week_or_stop(tournament)


def _mark_empty_chairs(part: next_round.Unplayed, besides: Iterable[int]) -> None:
    """A leaver's row stays, because they may have played before they left."""
    for pk in part.seated.keys() - besides:
        place, entry = part.seated[pk].place, part.card.entries[pk]
        is_empty = pk in part.gone if part.is_by_right else not entry.can_play
        if place.table_id and place.is_absent != is_empty:
            Place.objects.filter(pk=place.pk).update(is_absent=is_empty)
            if is_empty:
                _unseat(part.card.tournament, part.round.row, [entry])


def _unseat(tournament: Tournament, round: Round, entries: list[Entry]) -> None:
    call_off(tournament, entries)
    live.publish(*(live.member_topic(entry.member_id) for entry in entries))
    news = say(
        "The seating has changed, and you do not play in round %(round)s.", round=round.number
    )
    tell(tournament, [entry for entry in entries if entry.can_play], news)


def _seat_again(tournament: Tournament, draw: Draw, schedule: Schedule, now: int) -> None:
    part = next_round.unplayed_in(Scorecard(tournament))
    assert part
    round, entries, before = part.round.row, part.card.entries, _company(part)
    round.places.filter(table=None).delete()
    round.places.filter(table__in=[table.row for table in part.tables]).delete()
    _store(tournament, round, draw, schedule)
    if part.is_proposed:
        news = say("The seating of round %(round)s has changed.", round=round.number)
        call_off(tournament, [Entry(member_id=tournament.organiser_id)])
        tell_organiser(tournament, news, by=round.begins_at)
        return
    ready = [pk for pk, player in part.seated.items() if player.place.is_ready]
    round.places.filter(entry__in=ready).update(is_ready=True)
    redrawn = next_round.unplayed_in(Scorecard(tournament))
    assert redrawn
    moved = [entries[pk] for pk, company in _company(redrawn).items() if before.get(pk) != company]
    _unseat(tournament, round, [entries[pk] for pk in part.gone])
    call(tournament, round, moved, now, has_changed=True)


def _company(part: next_round.Unplayed) -> dict[int, object]:
    """Each player's table, and who is at it."""
    at_tables = {pk: (t.row.number, set(t.people)) for t in part.tables for pk in t.people}
    return {pk: at_tables.get(pk, "bye") for pk in part.seated}


def _plan_if_out_of_date(tournament: Tournament) -> Draw | None:
    if tournament.state != State.RUNNING:
        return None
    field = {entry.pk for entry in entries_in(tournament.id) if entry.can_play}
    last = (rounds.get(tournament.rounds or 0) for rounds in tournament.schedule.values())
    planned = {pk for each in last if each for pk in each.players}
    if planned == field or len(field) < 2 or (card := Scorecard(tournament)).proposed:
        return None
    return next_round.next_draw(card) if 0 < len(card.rounds) < (tournament.rounds or 0) else None


def _keep_plan(tournament: Tournament, draw: Draw, schedule: Schedule, now: int) -> None:
    tournament.schedule = schedule
    tell_everyone(tournament, say("The rounds to come have been drawn again."))
