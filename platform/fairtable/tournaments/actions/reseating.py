"""Making what is seated or planned, but not yet played, follow the results and the field."""

from collections.abc import Iterable

from django.utils import timezone

from fairtable.foundation.news import live
from fairtable.tournaments.actions import seating
from fairtable.tournaments.actions.editing import set_next_round
from fairtable.tournaments.actions.telling import call_off, tell, tell_everyone, tell_organiser
from fairtable.tournaments.models import Entry, Format, Place, Round, State, Tournament
from fairtable.tournaments.queries.next_round import next_draw
from fairtable.tournaments.queries.scorecard import Scorecard
from fairtable.tournaments.queries.unplayed import Unplayed, unplayed_in, unplayed_places
from fairtable.tournaments.seating.draw import Draw
from fairtable.tournaments.seating.values import Schedule
from games.messages import say


def mend(tournament: Tournament, now: int) -> None:
    """All that needs no new draw, and so moves nobody else."""
    if (part := _unplayed(tournament)) is None:
        return
    round, entries = part.round.row, part.card.entries
    if part.is_proposed and part.draw.count < 2:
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
        seating.call(tournament, round, newcomers, now, has_changed=True)


def hand_over(place: Place, entry: Entry) -> None:
    """As a new row, so that a result form which is still open cannot score the wrong player."""
    place.delete()
    Place.objects.create(
        round_id=place.round_id, table_id=place.table_id, turn=place.turn, entry=entry
    )
    # Whoever agreed to play someone whom they had blocked is asked again.
    Place.objects.filter(round=place.round_id, table=place.table_id).update(is_warned=False)


def redraw(tournament_id: str, *, is_asked: bool = False) -> None:
    """The round's unplayed tables, if they are out of date. Call it with no transaction open."""

    def needed(tournament: Tournament) -> Draw | None:
        if tournament.is_elsewhere and not (is_asked or tournament.previews_seating):
            return None  # which saves reading it all, after each result
        part = _unplayed(tournament)
        is_needed = part and (part.can_be_redrawn if is_asked else part.is_redrawn_unasked)
        return part.draw if part and is_needed else None

    seating.make_draw(tournament_id, needed, _seat_again)


def replan(tournament_id: str) -> None:
    """A league's rounds to come, if its field has changed. Call it with no transaction open."""
    seating.make_draw(tournament_id, _plan_if_out_of_date, _keep_plan)


def _unplayed(tournament: Tournament) -> Unplayed | None:
    is_drawn = tournament.state == State.RUNNING and not tournament.is_mixed
    if is_drawn and unplayed_places(tournament).exists():
        return unplayed_in(Scorecard(tournament))
    return None


def _mark_empty_chairs(part: Unplayed, besides: Iterable[int]) -> None:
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
    part = unplayed_in(Scorecard(tournament))
    assert part
    round, entries, before = part.round.row, part.card.entries, _company(part)
    round.places.filter(table=None).delete()
    round.places.filter(table__in=[table.row for table in part.tables]).delete()
    seating.store(tournament, round, draw, schedule)
    if part.is_proposed:
        news = say("The seating of round %(round)s has changed.", round=round.number)
        call_off(tournament, [Entry(member_id=tournament.organiser_id)])
        tell_organiser(tournament, news, by=round.begins_at)
        return
    ready = [pk for pk, player in part.seated.items() if player.place.is_ready]
    round.places.filter(entry__in=ready).update(is_ready=True)
    redrawn = unplayed_in(Scorecard(tournament))
    assert redrawn
    moved = [entries[pk] for pk, company in _company(redrawn).items() if before.get(pk) != company]
    _unseat(tournament, round, [entries[pk] for pk in part.gone])
    seating.call(tournament, round, moved, now, has_changed=True)


def _company(part: Unplayed) -> dict[int, tuple[int, set[int]] | str]:
    """Each player's table, and who is at it."""
    company: dict[int, tuple[int, set[int]] | str] = dict.fromkeys(part.seated, "bye")
    for table in part.tables:
        company |= dict.fromkeys(table.people, (table.row.number, set(table.people)))
    return company


def _plan_if_out_of_date(tournament: Tournament) -> Draw | None:
    if tournament.format != Format.LEAGUE or tournament.state != State.RUNNING:
        return None
    states = list(tournament.seated_rounds.values_list("state", flat=True))
    if Round.State.PROPOSED in states or not 0 < len(states) < (tournament.rounds or 0):
        return None
    field = {entry.pk for entry in tournament.entries.select_related("member") if entry.can_play}
    last = (rounds.get(tournament.rounds or 0) for rounds in tournament.schedule.values())
    planned = {pk for each in last if each for pk in each.players}
    return next_draw(Scorecard(tournament)) if len(field) >= 2 and planned != field else None


def _keep_plan(tournament: Tournament, draw: Draw, schedule: Schedule, now: int) -> None:
    tournament.schedule = schedule
    tell_everyone(tournament, say("The rounds to come have been drawn again."))
