"""With no Redis. test_many_processes.py has a worker send it."""

import pytest
from django.core.mail import send_mail

from fairtable import mail
from tests.support.services import eventually


@pytest.fixture(autouse=True)
def _mail_settings(settings, mail_server, monkeypatch):
    settings.EMAIL_BACKEND = "fairtable.mail.BackgroundBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mail_server.port
    monkeypatch.setattr(mail, "RETRY_AFTER_SECONDS", (0, 0))


def test_a_mail_server_that_is_busy_gets_the_letter_again(mail_server):
    mail_server.refusals += [451, 451]
    send_mail("Hello", "À bientôt", None, ["north@club.example"])
    (letter,) = eventually(lambda: mail_server.letters)
    assert "À bientôt" in letter


@pytest.mark.parametrize(("refusals", "tries"), [([550], 1), ([451, 451, 451], 3)])
def test_a_letter_is_given_up_in_the_end_and_the_log_does_not_quote_it(
    mail_server, caplog, refusals, tries
):
    mail_server.refusals += refusals
    send_mail("Hello", "The link", None, ["north@club.example"])
    eventually(lambda: f"given up after {tries} tries" in caplog.text)
    assert mail_server.letters == []
    assert "north@" not in caplog.text
