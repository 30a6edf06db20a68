"""At real tables: logged plays, a poll for a meeting's date, and a mixed night under way."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Member
from fairtable.demo.cast import Cast
from fairtable.demo.playing import chance
from fairtable.demo.tournaments import SEASON
from fairtable.meetings.actions import announcing, replying
from fairtable.meetings.models import Answer
from fairtable.play_log.actions import Named, PlayRequest, log
from fairtable.play_log.models import Ending
from fairtable.play_log.results import Result
from fairtable.tournaments.actions import entering, mixing, results

PLAYED = [("Cribbage", Ending.HIGHEST), ("Rummy", Ending.LOWEST), ("Escape room", Ending.ALL_WON)]


def log_plays(cast: Cast) -> None:
    for days_ago, (game, ending) in enumerate([*PLAYED[:2], *PLAYED], start=1):
        players: list[Member | str] = [cast.member, *chance.sample(cast.regulars, 2), "A neighbour"]
        scores = [None if ending == Ending.ALL_WON else chance.randint(60, 121) for _ in players]
        named = [
            Named(who, Result(score=score)) for who, score in zip(players, scores, strict=True)
        ]
        day = timezone.localdate() - timedelta(days=3 * days_ago)
        log(cast.member, PlayRequest(game, day, ending, named))


def hold_meetings(cast: Cast) -> None:
    _begin_a_match_against_another_club(cast)
    tonight = timezone.now().replace(hour=19, minute=30, second=0, microsecond=0)
    request = announcing.MeetingRequest(
        "Games at the café",
        [tonight + timedelta(days=days) for days in (8, 10, 15)],
        place="The back room of the sample café",
        most_people=16,
    )
    meeting = announcing.announce(cast.owner, request)
    for regular in cast.regulars:
        for key in meeting.date_keys:
            replying.answer(regular, meeting.id, key, chance.choice([Answer.YES, *Answer]))
    replying.bring(cast.regulars[0], meeting.id, ["A neighbour"], ["Cribbage"])


def _begin_a_match_against_another_club(cast: Cast) -> None:
    """One of its tables has ended, so that the owner can seat those players again."""
    owner = cast.owner
    request = announcing.MeetingRequest(
        "Match against the sample visitors",
        [timezone.now()],
        place="The sample hall",
        season=SEASON,
    )
    night = announcing.open_rounds(owner, announcing.announce(owner, request).id)
    for box in (
        mixing.Box("Cribbage", 2, 2, copies=2),
        mixing.Box("Rummy", 3, 4, lowest_wins=True),
    ):
        mixing.offer(owner, night.id, box)
    for number, regular in enumerate(cast.regulars[:4], start=1):
        mixing.mark(regular, night.id, [], by_program=True)
        entering.set_team(regular, night.id, "Home")
        visitor = mixing.add_visitor(owner, night.id, f"Visitor {number}")
        entering.set_team(owner, night.id, "Visitors", visitor.pk)
    seating = mixing.propose(owner, night.id)
    mixing.publish(owner, night.id, seating.pk)
    table = seating.tables.earliest("number")
    typed = {each.pk: Result(score=chance.randint(60, 121)) for each in table.places.all()}
    results.type_result(owner, night.id, table.pk, typed)
