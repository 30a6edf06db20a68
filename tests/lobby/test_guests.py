"""A visitor plays at one table, by a member's link."""

import re
from datetime import timedelta
from html import unescape
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from accounts import actions as accounts
from accounts import joining
from accounts.joining import welcome_link
from accounts.models import Member
from fairtable.club import figures
from fairtable.foundation.refused import Refused
from fairtable.lobby import actions as lobby
from fairtable.lobby.actions.guests import GUEST_LINKS, LINK_LASTS, NAMES_TRIED
from fairtable.lobby.models import GuestLink
from fairtable.moderation.actions import sanctioning
from fairtable.moderation.models import Case
from fairtable.notifications.mail_and_push.jobs import hand_out_due_alerts
from fairtable.notifications.models import Notification
from fairtable.pages.own_data.actions import KEPT_FOR, delete_account, erase_old_guests
from fairtable.pages.own_data.export import everything_about
from fairtable.play import actions as play
from fairtable.presence import actions as presence
from fairtable.ratings.models import Rating
from fairtable.tables.models import Table
from fairtable.talk.chat.actions import post_line
from reputation.models import Ballot, LedgerEntry
from tests.support.guests import Visited, arrive, link_to, open_table
from tests.support.jobs import run_jobs

PASSWORD = "a few unrelated words"


@pytest.fixture
def host(new_member):
    accounts.set_access(members_only=True)
    return new_member("hostess", is_owner=True)


def browser_of(member):
    client = Client()
    client.force_login(member)
    return client


def by_api(link, name):
    return Client().post("/api/guests", {"link": link, "name": name}, "application/json")


def finished(host):
    game = Visited(host)
    game.move()
    post_line(game.guest, game.id, "Thank you for having me")
    play.concede(host, game.id)
    return game


def test_a_program_seats_a_guest_who_plays_an_unrated_game(host):
    table = open_table(host)
    link = browser_of(host).post(f"/api/tables/{table.id}/guest-link").json()["link"]
    seated = by_api(link, "Anna").json()
    guest = Client(headers={"Authorization": f"Bearer {seated['token']}"})
    view = guest.get(f"/api/tables/{table.id}").json()
    assert (seated["name"], view["rated"]) == ("~Anna", False)
    assert {seat["name"]: seat.get("guest") for seat in view["seats"]} == {
        "hostess": None,
        "~Anna": True,
    }
    lobby.start(host, table.id)
    assert guest.get(f"/api/tables/{table.id}").json()["you"] is not None
    assert guest.post(f"/api/tables/{table.id}/leave").status_code == 200
    assert not Table.objects.get().rated
    assert [kind.objects.count() for kind in (Rating, LedgerEntry, Ballot)] == [0, 0, 0]


def test_a_table_is_rated_again_once_its_guest_has_left(host, new_member):
    table = open_table(host)
    guest = arrive(link_to(table, host))
    assert guest.client.post(f"/tables/{table.id}/leave/").url == "/guest/"
    assert guest.client.get(f"/tables/{table.id}/").url.startswith("/guest/?next=")
    lobby.join(new_member(), table.id, by_program=True)
    assert lobby.start(host, table.id).rated


def test_nineteen_guests_join_from_one_address_at_once(host):
    table = open_table(host, "acquire", 6)
    Table.objects.update(most_seats=20)
    link = link_to(table, host)
    names = [arrive(link, "Sam", Client(REMOTE_ADDR="203.0.113.7")).name for _ in range(19)]
    assert names == ["~Sam", *(f"~Sam {number}" for number in range(2, 20))]
    assert "Every seat at this table is taken" in Client().get(link).text


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Jo", "~Jo"),
        ("  Mary   O'Neil ", "~Mary O'Neil"),
        ("Zoe\u0308 B.", "~Zoë B."),
        ("~Anna", "~Anna"),
        ("李", "~李"),
        ("نور", "~نور"),
        ("W" * 20, "~" + "W" * 20),
    ],
)
def test_a_guest_has_the_name_that_people_call_them(host, typed, stored):
    assert by_api(link_to(open_table(host), host), typed).json()["name"] == stored


def test_a_name_that_poses_or_cannot_be_shown_is_refused_and_leaves_nothing(host):
    link = link_to(open_table(host), host)
    for name in ("hostess", "HOSTESS", "h\u043estess", "~hostess", "Computer 1", "Moderator"):
        assert by_api(link, name).json()["code"] == "name_taken", name
    for name in ("", " ", "...", "~", "<b>x</b>", "a\x00b", "\u202eabc1/", "W" * 21, "\ud800"):
        assert by_api(link, name).status_code == 422, name
    assert Member.with_guests.count() == 1


def test_a_guest_takes_no_name_from_the_club(host):
    Visited(host)
    assert accounts.create_member("Anna").name == "Anna"


def test_opening_the_link_again_leads_to_the_same_seat(host):
    table = open_table(host, "acquire", 3)
    link = link_to(table, host)
    guest = arrive(link)
    assert guest.client.post(link, {"name": "Anna"}).url == table.get_absolute_url()
    assert browser_of(host).get(link).url == table.get_absolute_url()
    assert (table.seats.count(), link_to(table, host)) == (2, link)


def test_only_a_seated_member_in_good_standing_hands_out_a_link(host, new_member):
    table, other = open_table(host, "acquire", 3), new_member()
    guest = arrive(link_to(table, host))
    accounts.silence(host, timezone.now() + timedelta(days=1))
    for who, code in ((other, "not_seated"), (guest, "guest"), (host, "muted")):
        with pytest.raises(Refused) as refusal:
            lobby.guest_link(who, table.id)
        assert refusal.value.code == code


@pytest.mark.parametrize("what", ["expires", "withdrawn", "left", "started", "off", "suspended"])
def test_a_link_stops_working(host, new_member, clock, what):
    table, inviter = open_table(host, "acquire", 4, speed="day"), new_member()
    lobby.join(inviter, table.id)
    link = link_to(table, inviter)
    {
        "expires": lambda: clock.advance(seconds=LINK_LASTS.total_seconds(), sweep=False),
        "withdrawn": lambda: lobby.withdraw_guest_link(inviter, table.id),
        "left": lambda: lobby.leave(inviter, table.id),
        "started": lambda: lobby.start(host, table.id),
        "off": lambda: accounts.change_site(allows_guests=False),
        "suspended": lambda: accounts.suspend(inviter, timezone.now() + timedelta(days=1)),
    }[what]()
    assert by_api(link, "Anna").status_code in (403, 404, 409)
    assert "There is no seat for you" in Client().post(link, {"name": "Anna"}).text
    assert not Member.with_guests.filter(is_guest=True).exists()


def test_links_and_tries_are_limited(host):
    table = open_table(host)
    link = link_to(table, host)
    for _try in range(NAMES_TRIED.most):
        NAMES_TRIED.note(host.pk)
    assert by_api(link, "Anna").status_code == 429
    for _link in range(GUEST_LINKS.most - 1):
        GUEST_LINKS.note(host.pk)
    assert browser_of(host).post(f"/api/tables/{open_table(host).id}/guest-link").status_code == 429


def test_a_guest_never_runs_a_table(host, new_member):
    table, heir = open_table(host, "acquire", 3), new_member()
    arrive(link_to(table, host))
    lobby.join(heir, table.id)
    lobby.leave(host, table.id)
    assert Table.objects.get().administrator == heir
    lobby.leave(heir, table.id)
    assert Table.objects.get().state == "abandoned"


def test_the_inviter_sends_a_guest_away_and_their_link_dies(host, new_member):
    table, inviter, third = open_table(host, "acquire", 4), new_member(), new_member()
    for member in (inviter, third):
        lobby.join(member, table.id)
    link = link_to(table, inviter)
    guest = arrive(link)
    with pytest.raises(Refused, match="whoever invited"):
        lobby.send_away(third, table.id, guest.pk)
    browser_of(inviter).post(f"/tables/{table.id}/guests/{guest.pk}/send-away/")
    assert table.seats.count() == 3
    assert by_api(link, "Anna again").status_code == 404
    assert "not open to you" in guest.client.post(link_to(table, inviter)).text


def test_a_guest_who_is_sent_away_in_mid_game_sees_no_more_of_it(host):
    game = Visited(host)
    lobby.send_away(host, game.id, game.guest.pk)
    assert game.seat(game.guest)["departure"] == "removed"
    assert game.guest.client.get(f"/api/tables/{game.id}").status_code == 401
    assert "You have no seat now" in game.guest.client.get("/guest/").text


def test_a_guest_follows_a_rematch_that_a_member_asks_for(host):
    game = finished(host)
    with pytest.raises(Refused, match="A member must ask"):
        lobby.rematch(game.guest, game.id)
    again = lobby.rematch(host, game.id)
    assert "Join hostess" in game.guest.client.get(f"/tables/{game.id}/rematch/offer/").text
    page = game.guest.client.post(f"/tables/{game.id}/rematch/", follow=True)
    assert (page.request["PATH_INFO"], page.status_code) == (again.get_absolute_url(), 200)
    again.refresh_from_db()
    assert (again.state, again.visits.get().inviter) == ("playing", host)


@pytest.mark.slow
def test_a_guests_pages_lead_only_where_a_guest_may_go(host):
    over, waiting = finished(host), open_table(host, "spades", 4)
    post_line(host, over.id, "Come again")
    client = over.guest.client
    arrive(link_to(waiting, host), client=client)
    playing = open_table(host)
    arrive(link_to(playing, host), client=client)
    lobby.start(host, playing.id)
    to_see, seen = {"/guest/", f"/chat/{over.id}/"}, {"/help/", "/accounts/login/"}
    while to_see:
        seen.add(path := to_see.pop())
        page = client.get(path, follow=True)
        assert not any(url.startswith("/guest/?") for url, _status in page.redirect_chain), path
        assert page.status_code in (200, 405, 409), path  # a button's, or too early for it
        found = re.findall(r'(?:href|action|src|-url|hx-post)="(/[^"#?]*)', page.text)
        leads_to = {unescape(each) for each in found if not each.startswith("/static/")}
        if page.status_code == 200 and not path.startswith("/help/"):
            to_see |= leads_to - seen
    assert {f"/tables/{over.id}/replay/", f"/tables/{playing.id}/rules/"} <= seen


@pytest.mark.slow
def test_the_club_does_not_see_a_guest_among_its_members(host):
    game = finished(host)
    presence.record(acted=[host.pk, game.guest.pk])
    owner = browser_of(host)
    pages = ["/", "/players/", "/players/?q=ann", "/leaderboards/reversi/", "/owner/members/"]
    for path in [*pages, "/owner/invitations/", "/owner/overview/", "/owner/members.csv"]:
        assert "Anna" not in owner.get(path, follow=True).text, path
    for path in ("/players/~Anna/", "/api/players/~Anna", f"/owner/members/{game.guest.pk}/"):
        assert owner.get(path).status_code == 404
    sent = owner.post("/api/messages", {"to": "~Anna", "text": "Hi"}, "application/json")
    assert sent.status_code == 404
    assert figures.weeks()[-1].players == 1
    assert "It is quiet just now." in owner.get("/").text


def test_a_guest_rings_no_bell_beyond_their_table(host, new_member):
    game, outsider = Visited(host), new_member("outsider")
    post_line(game.guest, game.id, "@outsider @hostess hello")
    run_jobs()
    assert [each.notifications.filter(kind="mention").count() for each in (outsider, host)] == [
        0,
        1,
    ]
    Notification.objects.update(mail_due_at=timezone.now())
    hand_out_due_alerts()
    assert not game.guest.notifications.exclude(mail_due_at=None).exists()


@pytest.mark.slow
def test_a_guest_is_reported_and_the_desk_sees_who_answers_for_them(host, new_member):
    game = finished(inviter := new_member("inviter"))
    report = {"player": "~Anna", "reason": "insult", "table": game.id}
    assert browser_of(inviter).post("/api/reports", report, "application/json").status_code == 200
    page = browser_of(host).get(Case.objects.get().get_absolute_url())
    assert page.context["dossier"].inviters == [inviter]
    sanctioning.ban(game.guest, "No insults here.")
    assert "sanctioned a guest" in inviter.notifications.latest("pk").text
    assert game.guest.client.get(f"/tables/{game.id}/").status_code == 302
    assert "No insults here." in game.guest.client.get("/guest/").text


def test_a_guest_is_erased_a_week_after_their_last_game_which_still_opens(host, clock):
    game = finished(host)
    slow = Visited(host, name="Bert", speed="week")
    clock.advance(seconds=KEPT_FOR.total_seconds() - 1, sweep=False)
    erase_old_guests()
    assert "~Anna" in game.guest.client.get(f"/tables/{game.id}/result/").text
    clock.advance(seconds=1, sweep=False)
    erase_old_guests()
    assert game.guest.client.get(f"/tables/{game.id}/result/").status_code == 302
    for page in ("", "result/", "replay/", "record/"):
        answer = browser_of(host).get(f"/tables/{game.id}/{page}")
        assert answer.status_code == 200
        assert not re.search("Anna|having me", answer.text)
    assert slow.guest.client.get(f"/tables/{slow.id}/").status_code == 200


def test_a_guest_can_have_themselves_erased_at_once(host):
    game = finished(host)
    game.guest.client.post("/guest/")
    game.guest.refresh_from_db()
    assert game.guest.name.startswith("~former_")


@pytest.mark.parametrize("keeps_games", [True, False])
@pytest.mark.parametrize("is_on_the_list", [True, False])
def test_a_guest_who_is_invited_to_join_keeps_their_games(host, is_on_the_list, keeps_games):
    game = finished(host)
    link = joining.invitation_link()
    if is_on_the_list:
        link = welcome_link(accounts.create_member("anna_b", has_joined=False))
    client, path = game.guest.client, urlsplit(link).path
    assert "Keep the games that I played as ~Anna" in client.get(path).text
    typed = {"username": "Anna", "name": "Anna", "password1": PASSWORD}
    client.post(path, typed | ({"keeps_games": "on"} if keeps_games else {}))
    anna = Member.objects.get(name="Anna")
    assert (anna.seats.count(), anna.chat_lines.count()) == (keeps_games, keeps_games)
    assert (f"/tables/{game.id}/" in client.get("/players/Anna/").text) == keeps_games
    assert not game.table.rated


def test_the_inviters_download_and_deletion(host, new_member):
    game = finished(inviter := new_member())
    table = open_table(host, "acquire", 3)
    lobby.join(inviter, table.id)
    link_to(table, inviter)
    (visit,) = everything_about(inviter)["people"]["guests_invited"]
    assert (visit["table"], visit["name"]) == (game.id, "~Anna")
    delete_account(inviter)
    assert not GuestLink.objects.exists()
    assert game.guest.client.get(f"/tables/{game.id}/result/").status_code == 200
