from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.actions import erase, remove
from accounts.models import Member


def setowner(name):
    call_command("setowner", name, stdout=(printed := StringIO()))
    return printed.getvalue().splitlines()


def test_the_site_passes_to_an_heir_and_the_owner_before_can_then_leave(new_member):
    founder, heir = new_member("founder", is_owner=True), new_member("heir")
    assert setowner("HEIR") == ["heir is the owner.", "founder is now a moderator."]
    assert setowner("heir") == ["heir is the owner."]
    assert Member.objects.get(is_owner=True) == heir
    assert Member.objects.get(is_moderator=True) == founder
    erase(founder)
    assert founder.deleted_at


@pytest.mark.parametrize(
    ("name", "reason"), [("nobody", "No member is named 'nobody'"), ("cheat", "cheat is removed")]
)
def test_the_owner_stays_when_the_heir_is_missing_or_banned(new_member, name, reason):
    founder = new_member("founder", is_owner=True)
    remove(new_member("cheat"))
    with pytest.raises(CommandError, match=reason):
        setowner(name)
    assert Member.objects.get(is_owner=True) == founder
