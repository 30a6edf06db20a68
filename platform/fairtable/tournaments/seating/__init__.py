"""Who sits where, as pure functions of the players, the earlier rounds and a seed."""
