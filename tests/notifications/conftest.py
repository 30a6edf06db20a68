import pytest

from accounts.actions import confirm_email
from bench.mail_server import SmtpServer
from bench.stand_ins.push_service import PushService
from fairtable.notifications.mail_and_push.push import public_key
from fairtable.settings import EMAIL_BACKEND
from tests.support.results import signed_in


@pytest.fixture
def smtp(settings):
    server = SmtpServer()
    server.start()
    settings.MAIL_URL, settings.FAIRTABLE_URL = server.url, "https://club.example"
    settings.EMAIL_BACKEND = EMAIL_BACKEND
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    yield server
    server.stop()


@pytest.fixture
def push_service(settings, tmp_path, monkeypatch):
    with PushService(tmp_path) as service:
        settings.PUSH_HOSTS = [service.host]
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", service.certificate)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield service


@pytest.fixture
def new_reader(new_member):
    """A member with a confirmed address."""

    def make(name):
        member = new_member(name, email=f"{name}@club.example")
        confirm_email(member)
        return member

    return make


@pytest.fixture
def north(new_reader):
    return new_reader("north")


@pytest.fixture
def phone(push_service, north):
    subscription = push_service.subscribe(public_key())
    subscription.browser = signed_in(north)
    assert subscription.browser.post("/settings/devices/", subscription.fields).status_code == 204
    return subscription
