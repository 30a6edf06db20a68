from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from fairtable.lobby import actions as lobby
from fairtable.presence.actions import record
from fairtable.talk.bugs import actions as bugs
from fairtable.talk.chat.actions import post_line
from fairtable.talk.friends.actions import befriend
from tests.support.results import signed_in


def test_pages_take_no_more_queries_as_the_community_grows(new_member, clock):
    north = new_member()
    browser = signed_in(north)
    bug = bugs.report(north, "A fault", "Details")
    own = lobby.open_table(north, lobby.TableRequest("acquire", 6))
    paths = [
        "/games/",
        "/games/acquire/",
        "/friends/",
        "/notifications/",
        "/lobby/tables/?part=own",
    ]
    paths += ["/chat/lobby/lines/", "/bugs/", bug.get_absolute_url(), own.get_absolute_url()]

    def grow():
        friend, asker, asked = new_member(), new_member(), new_member()
        for one, other in ((north, friend), (friend, north), (asker, north), (north, asked)):
            befriend(one, other)
        lobby.invite(friend, lobby.open_table(friend, lobby.TableRequest("acquire", 3)).id, north)
        lobby.invite(north, own.id, asked)
        post_line(friend, None, "Hello")
        bugs.reply(friend, bug, "Here too")
        bugs.report(asker, "Another fault", "Details")
        record(seen=[friend.pk, asker.pk])

    def queries_for(path):
        browser.get(path)
        cache.clear()
        with CaptureQueriesContext(connection) as queries:
            assert browser.get(path).status_code == 200
        return len(queries)

    grow()
    few = {path: queries_for(path) for path in paths}
    grow()
    grow()
    assert {path: queries_for(path) for path in paths} == few
