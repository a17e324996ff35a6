import functools
import os
import secrets
import shutil
import sys
import time
from contextlib import ExitStack, nullcontext

import psycopg
import pytest
from django.conf import settings as django_settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.cache import cache
from django.db import connection, transaction

from accounts import outbox
from core import guards
from games.coach import strategy_cards
from tests.support import services
from tests.support.chromium import QUIET_FLAGS, find_chromium
from tests.support.expected import DEALING_KEY
from tests.support.players import Player
from tests.support.site import ROOT, serving
from tests.support.solver_jobs.sitecustomize import digest_of_the_source


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        # A file and not memory, so that other threads and processes can share it.
        database["TEST"]["NAME"] = str(django_settings.CASINO_DATA_DIR / "casino.sqlite3")
    with nullcontext() if connection.vendor == "sqlite" else services.postgresql(database["PORT"]):
        yield


@pytest.fixture
def committed_db(transactional_db):
    """For tests with several connections. The flush afterwards puts the triggers back."""
    yield
    services.eventually(lambda: not outbox.thread.is_running)
    with transaction.atomic():
        guards.remove()


@pytest.fixture(scope="session", autouse=True)
def _hash_passwords_in_one_round():
    """The same algorithm, so real servers read these hashes too. They make theirs in full."""
    PBKDF2PasswordHasher.iterations = 1


@pytest.fixture(scope="session", autouse=True)
def _find_static_files_on_demand():
    """Or each test client would list them all first. Real servers keep their own setting."""
    django_settings.WHITENOISE_AUTOREFRESH = True


@pytest.fixture(scope="session", autouse=True)
def _do_each_of_the_solvers_jobs_once(pytestconfig):
    """The answers are kept in pytest's cache, until the source that gave them changes."""
    answers = pytestconfig.cache.mkdir("solver-answers") / digest_of_the_source()
    answers.mkdir(exist_ok=True)
    for stale in {*answers.parent.iterdir()} - {answers}:
        shutil.rmtree(stale, ignore_errors=True)
    hook = str(ROOT / "tests/support/solver_jobs")
    sys.path.insert(0, hook)  # which a job takes from its caller
    os.environ.update(SOLVER_ANSWERS=str(answers), PYTHONPATH=hook)


@pytest.fixture(autouse=True)
def _forget_rate_limits_and_strategy_cards():
    cache.clear()
    strategy_cards._read.cache_clear()


@pytest.fixture(autouse=True)
def _go_back_to_utc():
    """`settings` and `time_machine` both set TZ, and one may put back the other's value."""
    yield
    os.environ["TZ"] = "UTC"
    time.tzset()


@pytest.fixture
def player(db):
    return Player()


@pytest.fixture
def operator(db):
    return Player("operator", "manager")


@pytest.fixture
def smtp(settings):
    with services.SMTPServer() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


@pytest.fixture(scope="session")
def pixel_ratio():
    """With no GPU, painting is much of a browser test's time."""
    return 0.5


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, pixel_ratio):
    if not (path := find_chromium()):
        pytest.skip("Chromium was not found on PATH.")
    scale = f"--force-device-scale-factor={pixel_ratio}"
    # No page lives long enough to repay the compiling.
    flags = [*QUIET_FLAGS, scale, "--js-flags=--disable-optimizing-compilers"]
    return browser_type_launch_args | {"executable_path": path, "args": flags}


@pytest.fixture(scope="session")
def database_url(django_db_setup):
    """How another process reaches the tests' database."""
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{database['NAME']}"
    return f"postgres://postgres@127.0.0.1:{database['PORT']}/{database['NAME']}"


@pytest.fixture(scope="session")
def new_site_folder(tmp_path_factory):
    """Gives the data folder of a site that has started once, and has no account yet.

    Each is a copy, since a first start spends seconds on migrating and on pricing the tables.
    """
    original = tmp_path_factory.mktemp("first-start")
    (original / "dealing.key").write_text(DEALING_KEY)
    with serving(original, "--web-only"):
        pass
    return lambda: shutil.copytree(original, tmp_path_factory.mktemp("site"), dirs_exist_ok=True)


@pytest.fixture
def site_folder(new_site_folder):
    return new_site_folder()


@pytest.fixture(scope="session")
def new_postgresql():
    """Gives the address of an empty database, on a server apart from the tests' own."""
    with ExitStack() as stack:
        server = functools.cache(
            lambda: stack.enter_context(services.postgresql(services.free_port()))
        )

        def new():
            name = f"casino_{secrets.token_hex(4)}"
            with psycopg.connect(server().url, autocommit=True) as admin:
                admin.execute(f"CREATE DATABASE {name}")
            return server().url.removesuffix("postgres") + name

        yield new
