import pytest
from django.test import Client


@pytest.fixture
def signed_in(db):
    """signed_in(member) gives a client of their own."""

    def client_of(member):
        client = Client()
        client.force_login(member)
        return client

    return client_of
