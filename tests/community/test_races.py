from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

from django.db import connection

from fairtable.friends.actions import befriend
from fairtable.friends.queries import friends_of
from fairtable.lobby.actions import rematch
from fairtable.matches.models import Table
from tests.support.results import finished


def at_once(*actions):
    start = Barrier(len(actions))

    def run(action):
        start.wait()
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))


def test_two_who_ask_each_other_at_once_become_friends(transactional_db, new_member):
    north, east = new_member(), new_member()
    at_once(partial(befriend, north, east), partial(befriend, east, north))
    assert friends_of(north) == [east]


def test_players_who_all_click_rematch_at_once_get_one_game(transactional_db, new_member):
    players = [new_member() for _ in range(3)]
    previous = finished(*players)
    tables = at_once(*(partial(rematch, player, previous.id) for player in players))
    assert len(set(tables)) == 1
    assert Table.objects.exclude(id=previous.id).get().state == "playing"
