import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from fairtable.lobby.actions.blocking import block
from fairtable.talk.blocks.models import Block
from fairtable.talk.friends.actions import befriend
from fairtable.talk.friends.queries import friend_ids

TURNING = ("blocks", "0002_mutes_and_avoid_lists")
DROPPING = [("chat", "0004_drop_mutes"), ("reputation", "0004_drop_avoid_lists")]


@pytest.mark.slow
def test_mutes_and_avoid_lists_become_blocks_and_their_owners_are_told_once(new_member):
    north, east, south, west = (new_member() for _ in range(4))
    for friend in (east, west):
        befriend(north, friend)
        befriend(friend, north)
    block(south, west)
    loader = MigrationLoader(None)
    assert all(TURNING in loader.graph.forwards_plan(dropping) for dropping in DROPPING)
    old = loader.project_state(TURNING, at_end=False).apps
    mute, avoidance = old.get_model("chat", "Mute"), old.get_model("reputation", "Avoidance")
    editor = connection.schema_editor()  # not entered, which SQLite refuses in a transaction
    editor.deferred_sql = []
    for model in (mute, avoidance):
        editor.create_model(model)
    for member, other in ((north, east), (south, west)):
        mute.objects.create(member_id=member.pk, muted_id=other.pk)
    for other in (east, south):
        avoidance.objects.create(member_id=north.pk, avoided_id=other.pk)
    [turning] = loader.get_migration(*TURNING).operations
    turning.code(old, editor)

    blocks = {(each.member, each.blocked) for each in Block.objects.all()}
    assert blocks == {(north, east), (north, south), (south, west)}
    assert friend_ids(north) == [west.pk]
    told = [each.notifications.filter(url="/settings/blocked/") for each in (north, east, south)]
    assert [len(each) for each in told] == [1, 0, 0]
    assert "A block works both ways" in told[0][0].text
