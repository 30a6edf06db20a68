from datetime import timedelta

import pytest
from django.db.models.sql.compiler import SQLCompiler
from django.utils import timezone

from accounts.models import Member
from fairtable.foundation.prepared import prepared
from fairtable.tables.models import Seat


def test_a_query_is_built_once_and_read_afresh(new_member, monkeypatch):
    built = []

    @prepared
    def named(name, joined_before):
        built.append(name)
        return Member.objects.filter(joined_at__lt=joined_before, name=name)

    north, east = new_member(), new_member()
    soon = timezone.now() + timedelta(minutes=1)
    assert named("north", soon) == [north]
    assert named("north", north.joined_at) == []
    Member.objects.filter(pk=east.pk).update(is_moderator=True)
    assert [(each.joined_at, each.is_moderator) for each in named("east", soon)] == [
        (east.joined_at, True)
    ]
    monkeypatch.delattr(SQLCompiler, "pre_sql_setup")  # with which Django begins to write SQL
    assert named("east", soon) == [east]
    assert named("' OR 1=1 -- %s", soon) == []
    assert len(built) == 1


def test_lists_of_any_length_and_arguments_that_steer(new_member):
    @prepared
    def names(is_wanted, ids, but):
        members = Member.objects.exclude(pk=but).order_by("pk").values_list("name", flat=True)
        return members.filter(pk__in=ids) if is_wanted else members.exclude(pk__in=ids)

    members = [new_member() for _each in range(6)]
    ids, everyone = [each.pk for each in members], [each.name for each in members]
    for length in (0, 1, 2, 3, 4, 5, 6, 3, 0):
        assert names(True, ids[:length], None) == everyone[:length]
        assert names(False, {*ids[:length], None}, ids[-1]) == everyone[length:-1]


def test_a_list_may_hold_the_keys_of_related_rows(new_game):
    @prepared
    def seats_at(table_ids):
        return Seat.objects.filter(table__in=table_ids).values_list("table", flat=True).order_by()

    for game in (new_game(), new_game()):
        assert set(seats_at([game.id, "no such table"])) == {game.id}


def test_an_argument_cannot_be_built_into_the_statement(db):
    with pytest.raises(TypeError, match="hand its argument on"):
        prepared(lambda name: Member.objects.filter(name=f"~{name}"))("Anna")
