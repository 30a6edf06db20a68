"""Triggers with which the database refuses every change to the audit log.

On SQLite, a migration that remakes the table drops them, and must add them again.
"""

from django.db.backends.base.base import BaseDatabaseWrapper

_TABLE = "moderation_auditentry"
_REFUSAL = "The audit log cannot be changed."

_ADD = {
    "sqlite": [
        f"""CREATE TRIGGER audit_no_{change} BEFORE {change} ON {_TABLE}
            BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"""
        for change in ("update", "delete")
    ],
    "postgresql": [
        f"""CREATE FUNCTION audit_refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                IF EXISTS (SELECT FROM {_TABLE}) THEN
                    RAISE integrity_constraint_violation USING MESSAGE = '{_REFUSAL}';
                END IF;
                RETURN NULL;
            END $$""",
        f"""CREATE TRIGGER audit_no_change BEFORE UPDATE OR DELETE ON {_TABLE}
            FOR EACH ROW EXECUTE FUNCTION audit_refuse()""",
        f"""CREATE TRIGGER audit_no_truncate BEFORE TRUNCATE ON {_TABLE}
            EXECUTE FUNCTION audit_refuse()""",
    ],
}
_DROP = {
    "sqlite": [f"DROP TRIGGER IF EXISTS audit_no_{change}" for change in ("update", "delete")],
    "postgresql": ["DROP FUNCTION IF EXISTS audit_refuse CASCADE"],
}


def add_triggers(connection: BaseDatabaseWrapper) -> None:
    _run(connection, _ADD)


def drop_triggers(connection: BaseDatabaseWrapper) -> None:
    _run(connection, _DROP)


def _run(connection: BaseDatabaseWrapper, statements: dict[str, list[str]]) -> None:
    with connection.cursor() as cursor:
        for statement in statements[connection.vendor]:
            cursor.execute(statement)
