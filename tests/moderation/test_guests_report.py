"""A guest reports someone at their own table, and learns nothing else of the club."""

from accounts import actions as accounts
from fairtable.moderation.actions import deciding
from fairtable.moderation.models import Case
from tests.support.guests import Visited
from tests.support.results import signed_in


def test_a_guest_reports_someone_at_their_table(judge, north, east):
    accounts.set_access(members_only=True)
    visited = Visited(north)
    browser, page = visited.guest.client, f"/tables/{visited.id}/report/"
    assert page in browser.get("/guest/").text
    for name in ("east", "nobody", visited.guest.name):
        answer = browser.post(f"{page}?player={name}", {"reason": "insult"})
        assert answer.context["others"] == [north]
    assert not Case.objects.exists()

    answer = browser.post(f"{page}?player=north", {"reason": "insult"}, follow=True)
    assert "A moderator will read your report." in answer.text
    case = Case.objects.get(member=north, reports__reporter=visited.guest)
    assert "~Anna" in signed_in(judge).get(case.get_absolute_url()).text
    deciding.dismiss(judge, case)
    assert browser.get("/guest/").status_code == 200
