import pytest

from bench.mail_server import SmtpServer
from fairtable.foundation.mail.actions import save_server
from fairtable.settings import EMAIL_BACKEND
from tests.support.results import signed_in
from tests.support.uploads import real_child, uploads_read_here  # noqa: F401

PASSWORD = "a few unrelated words"


@pytest.fixture
def owner(new_member):
    return new_member("boss", is_owner=True, password=PASSWORD)


@pytest.fixture
def office(owner):
    """The owner's browser."""
    return signed_in(owner)


@pytest.fixture
def mail_server(settings):
    """Running, but not yet known to the site."""
    settings.EMAIL_BACKEND = EMAIL_BACKEND
    server = SmtpServer()
    server.start()
    yield server
    server.stop()


@pytest.fixture
def smtp(db, mail_server, settings):
    settings.FAIRTABLE_URL = "http://club.example"
    save_server(
        sender="club@club.example", host="127.0.0.1", port=mail_server.port, security="none"
    )
    return mail_server
