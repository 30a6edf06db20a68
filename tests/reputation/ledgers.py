from reputation import rules
from reputation.queries import ledger


def rebuilt_score(member):
    return rules.START + sum(entry.change for entry in ledger(member))
