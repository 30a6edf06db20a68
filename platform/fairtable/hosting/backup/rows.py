"""Any model's rows as lines of JSON, and back, exactly.

Django's dumpdata would round times to milliseconds, and could not tell NULL from JSON's null.
"""

from base64 import b64encode
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import timedelta
from decimal import Decimal
from itertools import islice
from typing import Any, TypeAlias

import orjson
from django.apps import apps as present_apps
from django.db import connection, connections, models
from django.db.migrations.loader import MigrationLoader
from django.db.models import QuerySet
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string
from django.utils.module_loading import autodiscover_modules

from fairtable.foundation.background.jobs import KINDS
from fairtable.hosting.backup.archive import BackupError

BATCH = 2000

Model: TypeAlias = type[models.Model]
Field: TypeAlias = "models.Field[Any, Any]"

# No backup holds these, which would let its finder into the site. Nor does it hold the secret key,
# with which anyone could sign a link that resets a password. They are named by table, since the
# models may be an older release's.
LEFT_OUT = {
    "django_session",
    "sent_forms_sentform",  # answers that set a session's cookie or show a link
    "accounts_oneuselink",
    "accounts_clublink",
    "lobby_guestlink",
    "lobby_voicecall",
    "club_invitation",  # so that those whose links are gone count as not yet invited
}


def models_after(migrations: Collection[tuple[str, str]]) -> dict[str, Model]:
    """The models as those migrations left them, by table name. They may be an older release's."""
    loader = MigrationLoader(None)
    if unknown := sorted(set(migrations) - loader.graph.nodes.keys()):
        raise BackupError(
            f"The data is from a newer release, with the migration {'.'.join(unknown[0])!r}. "
            "Upgrade first."
        )
    is_upgraded = len(set(migrations)) == len(loader.graph.nodes)  # then none need be built
    apps = present_apps if is_upgraded else loader.project_state(list(migrations)).apps
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def columns(model: Model) -> list[str]:
    return [str(field.column) for field in _fields(model)]


def dump(rows: models.QuerySet[Any]) -> Iterator[bytes]:
    wanted = [
        Cast(field.attname, models.TextField()) if _is_json(field) else field.attname
        for field in _fields(rows.model)
    ]
    for row in rows.order_by("pk").values_list(*wanted).iterator(BATCH):
        yield orjson.dumps(row, default=_as_text, option=orjson.OPT_APPEND_NEWLINE)


def load(model: Model, lines: Iterable[bytes]) -> int:
    """Plain inserts, so that no default or `auto_now` touches a value. Answers with their count."""
    quote, readers = connection.ops.quote_name, [_reader(field) for field in _fields(model)]
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns(model)))}) "
        f"VALUES ({', '.join('%s' for _ in readers)})"
    )
    rows = (
        [read(value) for read, value in zip(readers, orjson.loads(line), strict=True)]
        for line in lines
    )
    count = 0
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)
            count += len(batch)
    return count


def _fields(model: Model) -> list[Field]:
    stored = (field for field in model._meta.local_concrete_fields if not field.generated)
    return sorted(stored, key=lambda field: str(field.column))


def _is_json(field: Field) -> bool:
    return isinstance(field, models.JSONField)


def _as_text(value: object) -> str:
    """In the forms that the fields' own `to_python` reads."""
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, Decimal):
        return str(value)
    raise TypeError(type(value))


def _reader(field: Field) -> Callable[[Any], Any]:
    database = connections["default"]  # `connection` would look it up again for every value

    def read(value: Any) -> Any:
        if value is None:
            return None
        if _is_json(field):
            orjson.loads(value)
            return value
        return field.get_db_prep_save(field.to_python(value), database)

    return read


def to_keep(model: Model) -> QuerySet[Any]:
    everything = model._base_manager.all()
    if model._meta.db_table in LEFT_OUT:
        return everything.none()
    if model._meta.db_table == "background_job":  # a letter that waits may hold a reset link
        autodiscover_modules("jobs")
        return everything.exclude(name__in=[name for name in KINDS if KINDS[name].is_private])
    return everything
