import pytest

from bench import services
from tests.operations.mail_server import MailServer


@pytest.fixture
def folder():
    with services.scratch_folder() as path:
        yield path


@pytest.fixture
def mail_server():
    with MailServer() as server:
        yield server
        server.shutdown()
