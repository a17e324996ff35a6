import pytest
from django.core.management import call_command
from django.db import connection

from accounts.services import installation
from casino.runtime import run_lock
from tests.support.players import Player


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
