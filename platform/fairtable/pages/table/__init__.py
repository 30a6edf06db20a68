"""A table's pages: the waiting room, the game and the result."""
