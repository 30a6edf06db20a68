"""Django's sessions in the database, with a quicker way to read the one that each request has."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from fairtable.foundation.prepared import prepared


class SessionStore(db.SessionStore):  # its name is part of each stored session's signature
    def load(self) -> dict[str, Any]:
        for stored in _stored(self.session_key, timezone.now()):
            return self.decode(stored)
        self._session_key = None
        return {}


@prepared
def _stored(key: str | None, now: datetime) -> QuerySet[Session, str]:
    lasting = Session.objects.filter(session_key=key, expire_date__gt=now)
    return lasting.values_list("session_data", flat=True)
