"""Every write to reports, cases, sanctions, appeals, the blacklist and the word list."""

from fairtable.moderation.actions.blacklisting import blacklist, distrust, trust, unblock
from fairtable.moderation.actions.deciding import (
    Decision,
    claim,
    dismiss,
    open_case,
    release,
    sanction,
    take_next,
)
from fairtable.moderation.actions.hiding import set_hidden
from fairtable.moderation.actions.reporting import report, withdraw
from fairtable.moderation.actions.sanctioning import (
    appeal,
    ban,
    bystander_at,
    end_early,
    hear,
    unban,
)
from fairtable.moderation.actions.words import set_words

__all__ = [
    "Decision",
    "appeal",
    "ban",
    "blacklist",
    "bystander_at",
    "claim",
    "dismiss",
    "distrust",
    "end_early",
    "hear",
    "open_case",
    "release",
    "report",
    "sanction",
    "set_hidden",
    "set_words",
    "take_next",
    "trust",
    "unban",
    "unblock",
    "withdraw",
]
