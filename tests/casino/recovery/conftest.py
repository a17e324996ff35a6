import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.services import installation
from casino.recovery import postgresql
from casino.runtime import run_lock
from tests.support.players import Player


class ReplayingExecutor(MigrationExecutor):
    """Runs a plan once. From then on it sends the same SQL, which takes seconds to work out."""

    recordings = {}

    def migrate(self, targets, plan):
        steps = tuple(str(migration) for migration, _ in plan)
        if steps in self.recordings:
            statements, state = self.recordings[steps]
            with connection.cursor() as cursor:
                for sql, params, many in statements:
                    (cursor.executemany if many else cursor.execute)(sql, params)
            return state

        def record(execute, sql, params, many, context):
            statements.append((sql, params, many))
            return execute(sql, params, many, context)

        statements = []
        with connection.execute_wrapper(record):
            state = super().migrate(targets, plan)
        self.recordings[steps] = statements, state
        return state


@pytest.fixture(autouse=True)
def _work_out_a_restores_tables_once(monkeypatch):
    """On PostgreSQL. A restore by the real command, as in tests/releases, does it all."""
    monkeypatch.setattr(postgresql, "MigrationExecutor", ReplayingExecutor)


@pytest.fixture
def player(committed_db, settings, tmp_path, monkeypatch):
    """On a site whose keys are files in its data folder, and which no server is running."""
    monkeypatch.delenv("CASINO_DEALING_KEY")
    settings.CASINO_DATA_DIR = tmp_path
    settings.CASINO_BACKUP_DIR = tmp_path / "backups"
    settings.ACCOUNT_SALT = "account"  # which a restore changes
    (tmp_path / "secret.key").write_text(settings.SECRET_KEY)
    (tmp_path / "dealing.key").write_text(settings.CASINO_DEALING_KEY)
    run_lock._lock_file.cache_clear()
    installation.load_settings()
    yield Player()
    run_lock._lock_file.cache_clear()
    connection.close()


@pytest.fixture
def backup(tmp_path):
    def back_up(name="site"):
        call_command("backup", path := str(tmp_path / f"{name}.backup"))
        return path

    return back_up
