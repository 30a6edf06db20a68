"""A member's ratings, for the copy of their data."""

from typing import Any

from accounts.models import Member
from fairtable.ratings import queries


def export(member: Member) -> dict[str, Any]:
    totals = member.ratings.values("game", "elo", "rated_games", "played", "wins", "points")
    games = queries.outcomes_of(member).values(
        "seat__table", "made_at", "elo_before", "change", "points", "voided", "correction"
    )
    return {"totals": list(totals), "games": list(games)}
