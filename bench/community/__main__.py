"""uv run python -m bench.community [--days 42] [--seeds 101 102 103 104 105]"""

import argparse

from bench.community.targets import BAR, RECOVERS_WITHIN, measure

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--days", type=int, default=42, choices=range(15, 366), metavar="N")
parser.add_argument("--seeds", type=int, nargs="+", default=range(101, 106))
asked = parser.parse_args()
for seed in asked.seeds:
    figures = measure(seed, asked.days)
    print(f"seed {seed}:")
    print(f"  quitters below {BAR} at their second leaving: %d of %d" % figures.quitters_caught)
    print(f"  reliable members below {BAR}, on the worst day: {figures.reliable_worst_day:.1%}")
    print(f"  a ring's largest lead over the same members with no ring: {figures.ring_lead}")
    print(f"  a ring's largest lead over the lone quitters: {figures.ring_lead_over_quitters}")
    print(f"  the same with no ring, by luck alone: {figures.lead_by_luck}")
    print(f"  recovered within {RECOVERS_WITHIN} games: %d of %d" % figures.recovered, flush=True)
