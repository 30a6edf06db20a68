"""What a web process counts as it works. `hosting.monitoring` shows it to the operator."""

from prometheus_client import Counter, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

# This histogram's count also serves as the number of moves, which saves a second counter.
move_seconds = Histogram(
    "fairtable_move_seconds", "From reading an accepted move to its commit", buckets=_SECONDS
)
request_seconds = Histogram(
    "fairtable_request_seconds", "Pages and API calls, by status", ["status"], buckets=_SECONDS
)
limits_met = Counter("fairtable_limits_met", "Refusals and drops, by limit", ["limit"])
