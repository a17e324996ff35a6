"""Each of these fails if an upgrade of Django changes a private part that the site uses."""

import random

import pytest
from django.core.files import locks
from django.db import OperationalError, connection

from core.django_internals import ExpiringFileCache, set_base_url
from core.queued_sqlite3.base import DatabaseWrapper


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


def test_absolute_links_start_with_the_base_url(rf):
    set_base_url(request := rf.get("/here/"), "https://casino.example.org")
    assert request.build_absolute_uri("/there/") == "https://casino.example.org/there/"


def test_a_full_cache_deletes_only_what_has_expired(tmp_path, monkeypatch):
    monkeypatch.setattr(random, "random", lambda: 0)  # so that every write culls
    cache = ExpiringFileCache(tmp_path, {"OPTIONS": {"MAX_ENTRIES": 3}})
    cache.set("expired", 1, timeout=-1)
    cache.set_many(live := dict.fromkeys("abcdef", 1))
    assert len([*tmp_path.iterdir()]) == len(live)
    assert cache.get_many(live) == live
