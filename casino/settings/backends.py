"""The database, the cache, mail and Celery: built in by default, or servers named by URLs."""

import hashlib
import os
import socket
from pathlib import Path
from typing import Any
from urllib.parse import quote

from casino.runtime import data_folder, url_settings
from casino.runtime import environment as env
from casino.settings import site

# The database and the cache

_default_database: dict[str, Any] = site.database or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": site.CASINO_DATA_DIR / "casino.sqlite3",
}
_default_database["CONN_MAX_AGE"] = 600
if _default_database["ENGINE"].endswith("sqlite3"):
    _default_database["ENGINE"] = "core.queued_sqlite3"
    _default_database["OPTIONS"] = {
        # SQLite has no row locks: a transaction takes the write lock at once, or waits for it.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": (
            # Without recursive triggers, INSERT OR REPLACE would slip past the no-delete guards.
            "PRAGMA journal_mode=WAL; PRAGMA recursive_triggers=ON; "
            # A hand that is answered is on the disk, in any build of SQLite and on a Mac too.
            "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
        ),
    }
    data_folder.make_private(
        *(Path(f"{_default_database['NAME']}{ending}") for ending in ("", "-wal", "-shm"))
    )
else:
    _usual = {"connect_timeout": 5, "tcp_user_timeout": 10_000, "application_name": "casino"}
    _default_database["OPTIONS"] = _usual | _default_database.get("OPTIONS", {})
    # A cursor that outlives its transaction would be lost behind a pooler such as PgBouncer.
    _default_database["DISABLE_SERVER_SIDE_CURSORS"] = True
DATABASES = {"default": _default_database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_folder_cache = {
    "BACKEND": "casino.runtime.caches.FolderCache",
    "LOCATION": str(site.CASINO_DATA_DIR / "cache"),
}
# Another application may use the same Redis, and so may a casino with another database.
_redis_prefix = f"casino-{hashlib.sha256(os.fsencode(_default_database['NAME'])).hexdigest()[:8]}"
_redis_cache = {
    "KEY_PREFIX": _redis_prefix,
    "BACKEND": "casino.runtime.caches.RedisCache",
    "LOCATION": site.redis_url,
    "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
}
CACHES = {"default": _redis_cache if site.redis_url else _folder_cache, "folder": _folder_cache}

# Mail

sender = env.read("CASINO_FROM_EMAIL", env.email) or url_settings.default_sender(
    site.hosts[0], site.smtp["EMAIL_HOST_USER"] if site.smtp else None
)
DEFAULT_FROM_EMAIL = sender or f"casino@{socket.gethostname().lower()}"
EMAIL_TIMEOUT = 15
EMAIL_BACKEND = "accounts.mail_folder.FolderBackend"
if site.smtp:
    globals().update(site.smtp)

# Celery

CASINO_QUEUE_FILE = None if site.redis_url else site.CASINO_DATA_DIR / "queue.sqlite3"
CELERY_BROKER_URL = site.redis_url or f"sqla+sqlite:///{quote(str(CASINO_QUEUE_FILE))}"
CELERY_TASK_DEFAULT_QUEUE = "casino"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"global_keyprefix": f"{_redis_prefix}:"} if site.redis_url else {}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULER = "casino.runtime.celery_internals:SteadyScheduler"


def _every(seconds: int, task: str, expires: int | None = None) -> dict[str, Any]:
    return {"task": task, "schedule": seconds, "options": {"expires": expires}}


# Beat only says "look for work". What is due is decided from the database, so nothing is missed.
# A task that comes oftener than once a minute is sent only if it is needed: see `core.scheduling`.
CELERY_BEAT_SCHEDULE = {
    "backup": _every(600, "casino.tasks.back_up_if_due", expires=600),
    "audit": _every(3, "games.audit.tasks.audit", expires=6),
    "monthly": _every(10, "games.monthly.tasks.post_reports", expires=60),
    "abandoned": _every(30, "games.tasks.finish_abandoned_hands", expires=60),
    # At rest, this one also shows that the worker is alive.
    "mail": _every(90, "accounts.tasks.send_stranded_mail", expires=90),
    "forget": _every(3600, "casino.tasks.forget_what_has_expired"),
    "guests": _every(3600, "accounts.tasks.close_expired_guests"),
    "totals": _every(20, "games.payouts.tasks.total_hands", expires=60),
    "coach": _every(20, "games.coach.tasks.grade_hands", expires=60),
    "scores": _every(10, "games.tournaments.tasks.complete_scores", expires=60),
    "weekly": _every(20, "games.tournaments.tasks.repeat_tournaments", expires=60),
    # Its message soon expires, so that cards never pile up in front of mail or an audit.
    "cards": _every(4, "casino.tasks.make_strategy_cards", expires=4),
}
if CASINO_QUEUE_FILE:
    CELERY_BEAT_SCHEDULE["sweep"] = _every(3600, "casino.tasks.sweep_queue")
