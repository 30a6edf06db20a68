from typing import Any

from django.core.management.commands import flush
from django.db import connections, transaction

from fairtable.moderation.audit_triggers import add_triggers, drop_triggers


class Command(flush.Command):
    """The audit log can go only with the whole site, as it does between tests."""

    def handle(self, **options: Any) -> None:
        connection = connections[options["database"]]
        with transaction.atomic(connection.alias):
            drop_triggers(connection)
            super().handle(**options)
            add_triggers(connection)
