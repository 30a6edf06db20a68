"""Points, standings and who goes on, as pure functions of the results."""
