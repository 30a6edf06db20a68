from datetime import timedelta

import pytest
from django.db import IntegrityError, connection, transaction

from fairtable.moderation.actions import deciding, sanctioning
from fairtable.moderation.models import AuditEntry
from fairtable.moderation.queries.lists import figures
from tests.moderation.desk import case_about, overturn, read, sanction

CHANGES = ["UPDATE moderation_auditentry SET deed = 'x'", "DELETE FROM moderation_auditentry"]
if connection.vendor == "postgresql":
    CHANGES.append("SET CONSTRAINTS ALL IMMEDIATE; TRUNCATE moderation_auditentry")


@pytest.mark.parametrize("change", CHANGES)
def test_the_database_itself_refuses_to_change_the_log(change, east):
    sanctioning.ban(east, "Spam")
    refusal = pytest.raises(IntegrityError, match="cannot be changed")
    with refusal, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(change)
    assert AuditEntry.objects.get().deed == "sanctioned"


def test_the_log_tells_who_did_what_and_keeps_no_address(east, judge, deputy):
    overturn(deputy, sanction(judge, east, points=5, mute_days=3, address="203.0.113.7"))
    assert [(entry.deed, entry.moderator) for entry in AuditEntry.objects.order_by("id")] == [
        ("opened", judge),
        ("claimed", judge),
        ("sanctioned", judge),
        ("granted", deputy),
    ]
    page = read(judge, "/desk/log/?player=east")
    assert "Reputation taken, 5 points" in page
    assert "Mute, 3 days" in page
    assert "203.0.113.7" not in str(list(AuditEntry.objects.values()))


def test_the_figures_count_cases_waits_outcomes_and_reversals(north, east, south, judge, clock):
    for minutes in (2, 10):
        case = case_about(east, north)
        clock.advance(minutes=minutes)
        deciding.dismiss(judge, case)
    case = case_about(east, north)
    clock.advance(hours=5)
    overturn(judge, deciding.sanction(judge, case, deciding.Decision("insult", warn=True)))
    case_about(south, north)
    found = figures(judge)
    assert (found["open"]["cases"], found["dismissed"], found["sanctioned"]) == (1, 2, 1)
    assert (found["median_wait"], found["long_wait"]) == (timedelta(minutes=10), timedelta(hours=5))
    assert found["appeals"] == {"waiting": 0, "heard": 1, "reversals": 1}
    assert found["rules"] == [("Insults", 1, 1)]
    assert "10 min" in read(judge, "/desk/figures/")
