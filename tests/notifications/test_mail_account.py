"""The site's account with its mail server, and what every letter has in common."""

import smtplib

import pytest
from django.test import Client

from accounts.confirming import ask_to_confirm_email
from accounts.models import Site
from fairtable.foundation.background.jobs import KINDS, Queue
from fairtable.foundation.background.models import Job
from fairtable.foundation.mail import faults, gate
from fairtable.foundation.mail.actions import save_server
from fairtable.foundation.mail.queries import can_send_mail
from fairtable.pages.own_data.actions import delete_account
from tests.notifications.telling import DELAY, send_what_is_due, tell, wait
from tests.support.results import signed_in

pytestmark = pytest.mark.usefixtures("clock")
QUOTA = "550 5.4.5 Daily user sending limit exceeded."


@pytest.fixture
def owner(new_member):
    return new_member("boss", is_owner=True)


@pytest.fixture
def newcomers(new_member, smtp):
    """Each has a letter waiting."""
    members = [new_member(name, email=f"{name}@club.example") for name in ("east", "west", "south")]
    for member in members:
        ask_to_confirm_email(member)
    return members


def sign_in_with(password, smtp):
    server = {"host": "127.0.0.1", "port": smtp.port, "security": "none"}
    save_server(sender="club@club.example", username="club", password=password, **server)


@pytest.mark.slow
def test_a_full_quota_holds_every_letter_and_the_owner_is_told_once(smtp, owner, newcomers, clock):
    smtp.refusals += [QUOTA] * 40
    for _try in range(39):
        wait(clock, minutes=15)
    assert (smtp.tries, smtp.mails) == (40, [])
    [told] = owner.notifications.all()
    assert "as much as its provider allows" in told.text
    assert "Mail is being held" in signed_in(owner).get(told.url).text
    assert "Not leaving" in signed_in(owner).get("/owner/health/").text
    wait(clock, minutes=15)
    assert [len(smtp.to(member)) for member in newcomers] == [1, 1, 1]
    assert "Mail is being held" not in signed_in(owner).get(told.url).text


def test_a_changed_password_is_tried_once_and_the_new_one_sends_what_waited(
    smtp, owner, newcomers, settings
):
    settings.MAIL_URL, smtp.password = "", "new"
    sign_in_with("old", smtp)
    send_what_is_due()
    assert (smtp.wrong_passwords, smtp.mails) == (1, [])
    assert "refused the user name or the password" in owner.notifications.get().text
    sign_in_with("new", smtp)
    send_what_is_due()
    assert (len(smtp.mails), Job.objects.count()) == (3, 0)


def refused_recipient(code, words):
    return smtplib.SMTPRecipientsRefused({"a@club.example": (code, words)})


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (smtplib.SMTPAuthenticationError(454, b"4.7.0 Too many login attempts"), "password"),
        (smtplib.SMTPSenderRefused(530, b"5.7.0 Authentication Required", "me"), "password"),
        (smtplib.SMTPDataError(454, b"Throttling failure: Daily message quota exceeded"), "quota"),
        (smtplib.SMTPDataError(554, b"5.2.0 STOREDRV:SubmissionQuotaExceededException"), "quota"),
        (refused_recipient(550, b"5.4.5 Too many"), "quota"),
        (refused_recipient(553, b"5.7.1 <me>: Sender address rejected: not owned"), "sender"),
        (smtplib.SMTPSenderRefused(550, b"Not yours", "me"), "sender"),
        (smtplib.SMTPConnectError(554, b"No service"), "connection"),
        (smtplib.SMTPConnectError(421, b"Busy"), None),
        (smtplib.SMTPSenderRefused(552, b"5.3.4 Message size exceeds limit", "me"), None),
        (refused_recipient(552, b"5.2.2 The recipient is over quota"), None),
        (refused_recipient(550, b'5.1.1 <"daily quota"@club.example> is unknown'), None),
        (ConnectionRefusedError(), None),
    ],
)
def test_the_accounts_faults_are_told_from_a_letters(error, cause):
    assert faults.cause_of(error, ['"daily quota"@club.example']) == cause


def test_a_server_that_is_slow_to_acknowledge_gets_a_mail_once(smtp, north, clock, settings):
    settings.EMAIL_TIMEOUT, smtp.seconds_to_acknowledge = 1, 1.3
    tell(north)
    wait(clock, seconds=DELAY)
    wait(clock, hours=1)
    assert (len(smtp.mails), Job.objects.count()) == (1, 0)


@pytest.mark.parametrize("name", ["Échecs & Go", 'The "Rooks", Leeds <est. 1901>'])
def test_the_sender_has_the_clubs_name(smtp, north, clock, settings, name):
    settings.DEFAULT_FROM_EMAIL = "club@club.example"
    Site.objects.update_or_create(defaults={"name": name})
    tell(north)
    wait(clock, seconds=DELAY)
    Client().post("/accounts/password/reset/", {"email": north.email})
    send_what_is_due()
    senders = [mail["From"].addresses for mail in smtp.mails]
    assert [(each.display_name, each.addr_spec) for [each] in senders] == [
        (name, "club@club.example")
    ] * 2


def test_a_deleted_members_letters_stay_unsent_and_their_familys_leave(smtp, new_member):
    leaver, sister = (new_member(name, email="home@club.example") for name in ("east", "west"))
    ask_to_confirm_email(leaver)
    Client().post("/accounts/password/reset/", {"email": sister.email})
    delete_account(leaver)
    send_what_is_due()
    [mail] = smtp.mails
    assert (b"west" in mail.source, b"X-For" in mail.source) == (True, False)


def test_no_letter_leaves_the_machine_with_a_link_that_works_only_on_it(
    owner, north, settings, mailoutbox
):
    settings.MAIL_URL, settings.FAIRTABLE_URL = "smtp://mail.club.example", ""
    Client().post("/accounts/password/reset/", {"email": north.email})
    assert (can_send_mail(), mailoutbox) == (False, [])
    assert "Members get no mail" in signed_in(owner).get("/owner/mail/").text
    settings.FAIRTABLE_URL = "https://club.example"
    assert can_send_mail()


def test_a_restored_trial_sends_nothing_and_keeps_nothing_for_later(smtp, phone, north, clock):
    gate.hold_unless_at("https://elsewhere.example")
    tell(north, table="held")
    wait(clock, seconds=DELAY)
    gate.release()
    tell(north)
    wait(clock, seconds=DELAY)
    assert [mail["Subject"] for mail in smtp.mails] == ["[Fairtable] News of one."]
    assert [message["body"] for message in phone.messages] == ["News of one."]
    sending = [kind for kind in KINDS.values() if kind.queue in (Queue.MAIL, Queue.OUTGOING)]
    assert {kind.work.__module__ for kind in sending} == {gate.__name__}
