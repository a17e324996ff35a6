import pytest
from django.core.management import call_command
from django.db import connection

from casino.runtime import run_lock
from tests.support.players import Player


@pytest.fixture
def player(committed_db, settings, tmp_path, monkeypatch):
    """On a site whose dealing key is a file in its data folder, and which no server is running."""
    monkeypatch.delenv("CASINO_DEALING_KEY")
    settings.CASINO_DATA_DIR = tmp_path
    (tmp_path / "dealing.key").write_text(settings.CASINO_DEALING_KEY)
    run_lock._lock_file.cache_clear()
    yield Player()
    run_lock._lock_file.cache_clear()
    connection.close()


@pytest.fixture
def backup(tmp_path):
    def back_up():
        call_command("backup", path := str(tmp_path / "site.backup"))
        return path

    return back_up
