from datetime import timedelta

from fairtable.background.jobs import job
from fairtable.tournaments.actions import running


@job("advance_tournament", lease=timedelta(minutes=5))
def advance(tournament_id: str) -> None:
    running.advance(tournament_id)
