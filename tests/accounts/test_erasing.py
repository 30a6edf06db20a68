import pytest
from django.core.files.storage import default_storage
from django.test import Client

from accounts import actions, joining, queries
from accounts.credentials import member_for, members_changed_since
from accounts.models import Member
from fairtable.foundation.refused import Refused
from tests.accounts.people import (
    PASSWORD,
    bearer,
    browser_of,
    is_signed_in,
    session_of,
    sign_in,
    sign_up,
    upload_of,
)


def test_nothing_personal_is_left(north, django_capture_on_commit_callbacks):
    actions.set_email(north, "north@club.example")
    actions.set_preferences(north, language="en", time_zone="Asia/Tokyo", theme="dark")
    actions.set_avatar(north, upload_of())
    actions.set_moderator(north)
    picture = north.avatar.name
    with django_capture_on_commit_callbacks(execute=True):
        actions.erase(north)
    row = str(Member.objects.values().get())
    assert not [trace for trace in ("north", "Tokyo", "dark", "webp") if trace in row]
    assert not default_storage.exists(picture)
    assert not queries.moderators()
    assert not queries.members_matching("")


def test_no_way_in_is_left(north):
    browser, link = browser_of(north), joining.password_link(north)
    credentials = [session_of(browser), bearer(actions.create_token(north, "bot"))]
    actions.erase(north)
    assert members_changed_since(north.joined_at) == [north.pk]
    assert [member_for(each) for each in credentials] == [None, None]
    assert not is_signed_in(browser)
    assert Client().get(link).status_code == 404
    with pytest.raises(Refused, match="deleted"):
        joining.password_link(north)
    with pytest.raises(Refused, match="deleted"):
        actions.set_password(north, PASSWORD)  # a change that was already on its way
    assert not is_signed_in(sign_in(north.name))


@pytest.mark.parametrize("name", ["north", "N0RTH"])
def test_deleting_frees_neither_the_name_nor_a_banned_member(north, name):
    actions.remove(north)
    actions.erase(north)
    page = sign_up(name).text
    assert "no longer available" in page
    assert north.name not in page
    with pytest.raises(Refused, match="no longer available"):
        actions.create_member(name)
    assert Member.objects.get().is_suspended


def test_nobody_signs_up_as_a_former_member():
    assert "could be taken for" in sign_up("former_1234567").text


def test_the_owner_cannot_leave_the_site_without_one(owner):
    with pytest.raises(Refused, match="cannot be deleted"):
        actions.erase(owner)
