"""With no Redis. test_many_processes.py has a worker send it."""

import pytest
from django.core.mail import send_mail

from fairtable.foundation.background.models import Job
from fairtable.foundation.mail.jobs import RETRY_AFTER_SECONDS
from fairtable.settings import EMAIL_BACKEND
from tests.support.jobs import run_jobs


@pytest.fixture(autouse=True)
def _mail_settings(settings, mail_server, clock):
    settings.EMAIL_BACKEND = EMAIL_BACKEND
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mail_server.port
    settings.MAIL_URL = f"smtp://127.0.0.1:{mail_server.port}"


def through_every_retry(clock):
    for seconds in (0, *RETRY_AFTER_SECONDS):
        clock.jump(seconds=seconds)
        run_jobs()


def test_a_mail_server_that_is_busy_gets_the_letter_again(mail_server, clock):
    mail_server.refusals += [451, 451]
    send_mail("Hello", "À bientôt", None, ["north@club.example"])
    through_every_retry(clock)
    (letter,) = mail_server.mails
    assert "À bientôt" in letter.get_content()


@pytest.mark.parametrize(("refusals", "tries"), [([550], 1), ([451] * 107, 107)])
def test_a_letter_is_given_up_in_the_end_and_the_log_does_not_quote_it(
    mail_server, caplog, clock, refusals, tries
):
    mail_server.refusals += refusals
    send_mail("Hello", "The link", None, ["north@club.example"])
    through_every_retry(clock)
    assert f"given up after {tries} tries" in caplog.text
    assert mail_server.mails == []
    assert "north@" not in caplog.text + str(Job.objects.values().get())


@pytest.mark.parametrize(
    ("stored", "typed", "sent_to"),
    [
        ("zoe@café.example", "zoe@CAFÉ.example", "zoe@xn--caf-dma.example"),
        ("zoe@café.example", "zoe@xn--caf-dma.example", "zoe@xn--caf-dma.example"),
        ("zoe@xn--caf-dma.example", "zoe@café.example", "zoe@xn--caf-dma.example"),
        ("zoe@straße.example", "zoe@straße.example", "zoe@xn--strae-oqa.example"),
    ],
)
def test_a_reset_link_reaches_an_accented_domain(
    new_member, client, settings, mail_server, stored, typed, sent_to
):
    settings.DEFAULT_FROM_EMAIL = "Échecs <club@échecs.example>"
    new_member(email=stored)
    client.post("/accounts/password/reset/", {"email": typed})
    run_jobs()
    [mail] = mail_server.mails
    assert (mail.sender, mail.recipients) == ("club@xn--checs-9ra.example", [sent_to])


def test_an_address_that_no_mail_can_reach_is_refused(client):
    typed = {"username": "zoe", "password1": "four quiet herons", "email": "zoe@\u05d0a.example"}
    assert "No mail could be sent" in client.post("/accounts/signup/", typed).text
