"""Club nights, Swiss tournaments, leagues and knockouts."""
