"""What the tests of this folder do again and again."""

import re
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import Image

from accounts.credentials import credential_from

PASSWORD = "four quiet herons"
NEW_PASSWORD = "seven loud magpies"


def sign_up(name, at=None, client=None, **typed):
    form = {"username": name, "password1": PASSWORD, **typed}
    return (client or Client()).post(at or reverse("account_signup"), form)


def sign_in(name, password=PASSWORD, **request):
    client = Client()
    client.answer = client.post(
        reverse("account_login"), {"login": name, "password": password}, **request
    )
    return client


def browser_of(member):
    client = Client()
    client.force_login(member)
    return client


def is_signed_in(client):
    return client.get(reverse("settings_real_name")).status_code == 200


def session_of(client):
    return credential_from({"cookie": f"other=1; sessionid={client.cookies['sessionid'].value}"})


def bearer(token):
    return credential_from({"authorization": f"Bearer {token}"})


def shown_once(answer):
    return re.search(r'id="shown-once" type="text" value="([^"]+)"', answer.text)[1]


def upload_of(picture=None, kind="PNG", **options):
    encoded = BytesIO()
    (picture or Image.new("RGB", (300, 200), "teal")).save(encoded, kind, **options)
    return SimpleUploadedFile("picture", encoded.getvalue())
