from statistics import median

from bench.drill import checks
from bench.drill.evidence import Evidence

MOST_SHOWN = 5
LONGEST_SHOWN = 300


def report(evidence: Evidence) -> set[str]:
    """Prints the figures and each check's verdict. Answers with the checks that failed."""
    print("\n| Fault | Times | Median catch-up | Slowest |\n|---|---|---|---|")
    for fault in sorted({recovery.fault for recovery in evidence.recoveries}):
        seconds = [r.seconds for r in evidence.recoveries if r.fault == fault]
        print(f"| {fault} | {len(seconds)} | {median(seconds):.2f} s | {max(seconds):.2f} s |")
    lost = [seconds for _table, seconds in checks.time_lost(evidence)]
    down = sum(outage.ended - outage.began for outage in evidence.outages)
    print(f"\nFaults: {len(evidence.recoveries)}")
    print(f"Games: {checks.games().count()}")
    print(f"Moves seen accepted: {sum(map(len, evidence.accepted.values()))}")
    print(f"Tournaments: {len(evidence.tournaments)}")
    print(f"Take-backs: {sum(map(len, evidence.take_backs.values()))}")
    print(f"Guests: {len(evidence.guests)}, and {len(evidence.guests_lost)} who began again")
    over = [f"{seconds:+.1f}" for _table, seconds, _outages in checks.phases_run_out(evidence)]
    print(f"Phases that ran out, by their seconds too many: {' '.join(over) or 'none'}")
    print(f"Turns whose alert came by mail and by push: {evidence.alerts}")
    print(f"Backups in the bucket: {len(evidence.backups)}")
    hit = evidence.interrupted.keys() & evidence.kinds_of_job
    print(f"Kinds of job that a kill hit: {len(hit)} of {len(evidence.kinds_of_job)}")
    print(f"Faults that hit the sleeping site: {sum(bool(nap.fault) for nap in evidence.naps)}")
    print(f"Sockets opened: {evidence.connections}")
    print(f"Refusals: {dict(evidence.refusals)}")
    print(f"Outages: {len(evidence.outages)}, {down:.0f} s in all, spanned by {len(lost)} moves")
    print(f"Most that a clock lost to an outage: {max(lost, default=0):.2f} s\n")
    failed = set()
    for check in checks.CHECKS:
        wrong = list(check(evidence))
        verdict = f"FAILED ({len(wrong)})" if wrong else "ok"
        print(f"{verdict}: {check.__name__.replace('_', ' ')}")
        for line in wrong[:MOST_SHOWN]:
            print(f"    {line[:LONGEST_SHOWN]}")
        if wrong:
            failed.add(check.__name__)
    return failed
