from fairtable.lobby.queries.games import (
    offered_game,
    offered_games,
    players_online,
)
from fairtable.lobby.queries.hours import busiest, games_by_hour
from fairtable.lobby.queries.invitations import (
    invitations_for,
    members_to_invite,
    rematch_of,
    rotated_seats,
    why_no_rematch,
)
from fairtable.lobby.queries.options import checked_options, club_options, club_options_by_game
from fairtable.lobby.queries.starting import (
    OFFER_COMPUTERS_AFTER,
    called_back,
    is_ready,
    missing_to_start,
)

__all__ = [
    "OFFER_COMPUTERS_AFTER",
    "busiest",
    "called_back",
    "checked_options",
    "club_options",
    "club_options_by_game",
    "games_by_hour",
    "invitations_for",
    "is_ready",
    "members_to_invite",
    "missing_to_start",
    "offered_game",
    "offered_games",
    "players_online",
    "rematch_of",
    "rotated_seats",
    "why_no_rematch",
]
