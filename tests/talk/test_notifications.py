from django.utils import translation

from fairtable.notifications import actions, queries
from fairtable.notifications.models import Kind
from games.messages import say
from tests.support.results import signed_in


def tell_everything(member):
    for kind in Kind:
        actions.notify(member, kind, say("About %(kind)s", kind=kind.value), "/")


def kinds(member):
    return set(queries.inbox(member.pk).values_list("kind", flat=True))


def test_every_kind_but_sanctions_expulsions_and_faults_can_be_turned_off(new_member):
    north = new_member(is_moderator=True)  # who is offered every kind
    signed_in(north).post("/settings/notifications/", {"kinds": ["invitation"]})
    tell_everything(north)
    assert kinds(north) == {Kind.INVITATION, Kind.SANCTION, Kind.EXPULSION, Kind.SITE_FAULT}


def test_a_notification_is_translated_when_it_is_read(new_member):
    north = new_member()
    actions.notify(north, Kind.SANCTION, say("Enter a valid value."), "/")
    with translation.override("fr"):
        assert north.notifications.get().text.startswith("Saisissez")


def test_the_bell_counts_what_is_unread_and_nobody_else_can_read_it(new_member):
    north, east = new_member(), new_member()
    for kind in (Kind.INVITATION, Kind.RESULT, Kind.SANCTION):
        actions.notify(north, kind, say("About %(kind)s", kind=kind.value), "/")
    browser, one = signed_in(north), north.notifications.first()
    signed_in(east).post(f"/notifications/{one.pk}/read/")
    assert 'bell-count">3<' in browser.get("/notifications/bell/").text
    browser.post(f"/notifications/{one.pk}/read/")
    assert 'bell-count">2<' in browser.get("/notifications/bell/").text
    browser.post("/notifications/read/")
    assert "bell-count" not in browser.get("/notifications/bell/").text
    assert "About sanction" in browser.get("/notifications/").text


def test_only_sanctions_are_kept_for_good(new_member, clock):
    north = new_member()
    tell_everything(north)
    clock.jump(days=actions.KEPT_FOR.days + 1)
    actions.forget_old_notifications()
    assert kinds(north) == {Kind.SANCTION}
