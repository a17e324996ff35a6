"""Gives each test process an environment of its own, before Django reads its settings."""

import atexit
import gc
import os
import secrets
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support.expected import DEALING_KEY
from tests.support.services import free_port

# Blank counts as unset, and keeps a developer's own .env out of the tests.
BLANK_SETTINGS = dict.fromkeys(
    [
        *("CASINO_HOST", "CASINO_PORT", "CASINO_URL", "CASINO_TRUSTED_PROXIES"),
        *("CASINO_SIGNUP_CODE", "CASINO_FROM_EMAIL", "CASINO_SECRET_KEY", "CASINO_DEALING_KEY"),
        *("CASINO_AUDIT_EMAILS", "CASINO_AUDIT_TIME", "CASINO_TIME_ZONE", "CASINO_API_RATE"),
        *("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "CASINO_LARGE_WIN_CENTS"),
        *("CASINO_ENV_FILE", "CASINO_SIGNUP_RATE", "CASINO_SIGNIN_RATE", "CASINO_GUESTS"),
        *("CASINO_METRICS_TOKEN", "CASINO_BACKUP_DIR", "CASINO_DOMAIN"),
    ],
    "",
)

gc.set_threshold(50_000)  # with Python's own, a tenth of the tests' time goes on collecting

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--database", choices=["sqlite", "postgresql"], default="sqlite")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    data_dir = tempfile.mkdtemp(prefix="casino-tests-")
    atexit.register(shutil.rmtree, data_dir, ignore_errors=True)
    Path(data_dir, "secret.key").write_text(secrets.token_hex(32))  # shared with real servers
    os.environ.update(
        BLANK_SETTINGS,
        TZ="UTC",  # which a new site takes as its own
        CASINO_DATA_DIR=data_dir,
        CASINO_DEALING_KEY=DEALING_KEY,
        CASINO_API_RATE="off",
        # Playwright keeps an event loop in the thread that also uses the database.
        DJANGO_ALLOW_ASYNC_UNSAFE="1",
    )
    if early_config.known_args_namespace.database == "postgresql":
        os.environ["DATABASE_URL"] = f"postgres://postgres@127.0.0.1:{free_port()}/casino"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = set(item.fixturenames)
        runs_once = "browser" in fixtures or item.get_closest_marker("one_database")
        if fixtures & {"db", "transactional_db"} and not runs_once:
            item.add_marker("database")


def pytest_collection_finish():
    gc.freeze()  # or every full garbage collection would walk all the modules and tests again


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"With CI=true a skip is a failure. {report.longrepr[-1]}"
    return report


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    for reason in {report.longrepr[-1] for report in skipped}:
        terminalreporter.write_sep("!", f"NOT TESTED. {reason}", red=True, bold=True)
