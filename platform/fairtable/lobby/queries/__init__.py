from fairtable.lobby.queries.games import Crowd, crowds, offered_game, offered_games
from fairtable.lobby.queries.tables import (
    MOST_LISTED,
    OFFER_COMPUTERS_AFTER,
    READY_FOR,
    called_back,
    fitting_tables,
    is_ready,
    listed_tables,
    missing_to_start,
)

__all__ = [
    "MOST_LISTED",
    "OFFER_COMPUTERS_AFTER",
    "READY_FOR",
    "Crowd",
    "called_back",
    "crowds",
    "fitting_tables",
    "is_ready",
    "listed_tables",
    "missing_to_start",
    "offered_game",
    "offered_games",
]
