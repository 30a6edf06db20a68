import pytest

from tests.operations.mail_server import MailServer
from tests.operations.shell import site_folder


@pytest.fixture
def folder():
    with site_folder() as path:
        yield path


@pytest.fixture
def mail_server():
    with MailServer() as server:
        yield server
        server.shutdown()
