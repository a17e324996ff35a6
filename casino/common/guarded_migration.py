"""The base of every new migration, which lets it alter and backfill guarded tables."""

from contextlib import AbstractContextManager, nullcontext

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import ProjectState

from casino.common import guards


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
    return nullcontext() if editor.collect_sql else guards.lifted(editor.connection.alias)
