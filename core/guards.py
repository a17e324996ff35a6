"""Guards: database triggers that keep records from being changed or deleted, whoever asks."""

import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.core import checks
from django.db import connection, migrations, models, transaction
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState

from core import database

POSTGRESQL_REFUSAL = """
CREATE OR REPLACE FUNCTION guard_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN RAISE EXCEPTION '% is a permanent record', TG_TABLE_NAME USING ERRCODE = '23000'; END $$
"""


@dataclass(frozen=True)
class Guard:
    """As a model's `guard`, forbids every delete, and every update except those named here.

    While the SQL condition `open_while` holds, the columns in `open_columns` may change.
    Those in `free_columns` always may.
    """

    open_while: str = "FALSE"
    open_columns: tuple[str, ...] = ()
    free_columns: tuple[str, ...] = ()

    def forbidden_update(self, columns: list[str], differs: str) -> str:
        def any_change(columns: list[str]) -> str:
            return " OR ".join(f'OLD."{name}" {differs} NEW."{name}"' for name in columns)

        guarded = [name for name in columns if name not in self.free_columns]
        fixed = [name for name in guarded if name not in self.open_columns]
        return f"{any_change(fixed)} OR (NOT ({self.open_while}) AND ({any_change(guarded)}))"


def _columns(model: type[models.Model]) -> list[str]:
    """Give the columns that the table has now, which between migrations are not the model's."""
    present = database.stored_columns(model)
    in_the_model = [str(field.column) for field in model._meta.concrete_fields]
    return [name for name in dict.fromkeys(in_the_model + present) if name in present]


def _triggers() -> Iterator[tuple[str, str, str]]:
    """Yield the name, table and definition of each trigger whose table exists."""
    tables = connection.introspection.table_names()
    for model in apps.get_models():
        table = model._meta.db_table
        guard: Guard | None = getattr(model, "guard", None)
        if guard is None or table not in tables:
            continue
        columns = _columns(model)
        if connection.vendor == "sqlite":
            refuse = f"BEGIN SELECT RAISE(ABORT, '{table} is a permanent record'); END"
            rules = {"UPDATE": f"WHEN {guard.forbidden_update(columns, 'IS NOT')}", "DELETE": ""}
        else:
            refuse = "EXECUTE FUNCTION guard_refuse()"
            forbidden = guard.forbidden_update(columns, "IS DISTINCT FROM")
            rules = {
                "UPDATE": f"FOR EACH ROW WHEN ({forbidden})",
                "DELETE": "FOR EACH ROW",
                "TRUNCATE": "FOR EACH STATEMENT",
            }
        for event, rule in rules.items():
            yield (
                f"guard_{table}_{event.lower()}",
                table,
                f"BEFORE {event} ON {table} {rule} {refuse}",
            )


def install() -> None:
    """Make every trigger afresh. This locks whole tables."""
    with transaction.atomic(), connection.cursor() as cursor:
        remove()
        if connection.vendor == "postgresql":
            cursor.execute(POSTGRESQL_REFUSAL)
        for name, _table, definition in _triggers():
            cursor.execute(f"CREATE TRIGGER {name} {definition}")


def remove() -> None:
    with connection.cursor() as cursor:
        for name, table, _ in _triggers():
            on_table = "" if connection.vendor == "sqlite" else f" ON {table}"
            cursor.execute(f"DROP TRIGGER IF EXISTS {name}{on_table}")


@contextmanager
def lifted() -> Iterator[None]:
    """Remove the guards inside one transaction, so that they are back however it ends."""
    with transaction.atomic():
        remove()
        yield
        install()


def missing() -> list[str]:
    """List the triggers that are gone, turned off, or no longer as they were made."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT sql FROM sqlite_master WHERE type = 'trigger'")
        else:
            cursor.execute(
                "SELECT pg_get_triggerdef(t.oid, true) FROM pg_trigger t "
                "JOIN pg_proc p ON p.oid = tgfoid WHERE tgenabled IN ('O', 'A') AND prosrc = %s",
                [POSTGRESQL_REFUSAL.split("$$")[1]],
            )
        present = {_normalised(sql) for (sql,) in cursor.fetchall()}
    return [
        name
        for name, _, definition in _triggers()
        if _normalised(f"CREATE TRIGGER {name} {definition}") not in present
    ]


def _normalised(sql: str) -> str:
    """Strip a trigger's SQL of what PostgreSQL adds or drops when it writes it out again."""
    return re.sub(r'::\w+|[\s()"]', "", sql).lower()


def check(databases: Sequence[str] | None = None, **_: Any) -> list[checks.CheckMessage]:
    """Warn of missing guards. An error would also stop the `migrate` that puts them back."""
    if not databases:
        return []
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return []  # an earlier version's guards may rightly differ
    return [
        checks.Warning(
            f"The trigger {name} is missing or altered.",
            hint="Run `casino migrate`.",
            id="accounts.W001",
        )
        for name in missing()
    ]


class GuardedMigration(migrations.Migration):
    """A migration that lifts the guards and puts them back, in its own transaction.

    No other connection ever sees a table without them, and a failure undoes the lifting too.
    """

    def apply(
        self,
        project_state: ProjectState,
        schema_editor: BaseDatabaseSchemaEditor,
        collect_sql: bool = False,
    ) -> ProjectState:
        with _guards_lifted(schema_editor):
            return super().apply(project_state, schema_editor, collect_sql)

    def unapply(
        self,
        project_state: ProjectState,
        schema_editor: BaseDatabaseSchemaEditor,
        collect_sql: bool = False,
    ) -> ProjectState:
        with _guards_lifted(schema_editor):
            return super().unapply(project_state, schema_editor, collect_sql)


def _guards_lifted(editor: BaseDatabaseSchemaEditor) -> AbstractContextManager[None]:
    """Lift the guards, except under `sqlmigrate`, which only prints a migration's SQL."""
    return nullcontext() if editor.collect_sql else lifted()
