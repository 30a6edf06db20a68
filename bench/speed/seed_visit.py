"""Prints a session for each member. It is run by earlier checkouts too, so it imports little."""

import json

from django.contrib.auth import get_user_model
from django.test import Client

sessions = {}
for member in get_user_model().objects.all():
    client = Client()
    client.force_login(member)
    sessions[member.get_username()] = client.cookies["sessionid"].value
print(json.dumps(sessions))
