"""The review of a game that is over: who was likely to win, and which moves cost most."""
