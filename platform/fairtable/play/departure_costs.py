"""What going from a game has cost its member, as the ledger and the ratings have it."""

from accounts.queries import site_settings
from fairtable.matches.models import Seat
from fairtable.ratings.models import Outcome
from games.messages import Message, say, say_count
from reputation.models import Entry


def costs_of(seat: Seat) -> list[Message]:
    entries = Entry.objects.filter(member=seat.member_id, table=seat.table_id)
    points = -sum(entries.values_list("change", flat=True))
    outcome = Outcome.objects.filter(seat=seat).first()
    costs = []
    if points > 0 and not site_settings().hides_reputation:
        costs.append(
            say_count("%(count)s point of reputation", "%(count)s points of reputation", points)
        )
    if outcome and outcome.change and outcome.change < 0:
        costs.append(say("%(count)s Elo", count=-round(outcome.change)))
    return costs


def cost_in_words(seat: Seat) -> Message:
    costs = costs_of(seat)
    return say("It cost you %(costs)s.", costs=costs) if costs else say("It cost you nothing.")
