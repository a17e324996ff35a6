import pytest
from django.core.files import locks
from django.db import OperationalError, connection

from casino.common.queued_sqlite3.base import DatabaseWrapper


def test_the_wait_behind_a_process_that_is_stuck_first_in_line_ends(tmp_path, django_db_blocker):
    own = {"NAME": tmp_path / "site", "OPTIONS": {"timeout": 0.05}}
    database = DatabaseWrapper(connection.settings_dict | own, alias="own")

    def begin():
        database.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)

    with django_db_blocker.unblock():
        with (tmp_path / "site-queue").open("ab") as stuck:
            locks.lock(stuck, locks.LOCK_EX)
            with pytest.raises(OperationalError, match="database is locked"):
                begin()
        begin()
        assert database.connection.in_transaction
        database.close()
