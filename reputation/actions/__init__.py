"""Everything that changes a reputation or a thumb."""

from reputation.actions.games import settle
from reputation.actions.ledger import penalise, reverse_penalty
from reputation.actions.thumbs import Answer, give_thumbs
from reputation.actions.unsealing import unseal_due_thumbs

__all__ = [
    "Answer",
    "give_thumbs",
    "penalise",
    "reverse_penalty",
    "settle",
    "unseal_due_thumbs",
]
