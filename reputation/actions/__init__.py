"""Everything that changes a reputation, a thumb or an avoid list."""

from reputation.actions.avoiding import avoid, forget, stop_avoiding
from reputation.actions.games import settle
from reputation.actions.penalties import penalise, reverse_penalty
from reputation.actions.thumbs import Answer, give_thumbs
from reputation.actions.unsealing import unseal_due_thumbs

__all__ = [
    "Answer",
    "avoid",
    "forget",
    "give_thumbs",
    "penalise",
    "reverse_penalty",
    "settle",
    "stop_avoiding",
    "unseal_due_thumbs",
]
