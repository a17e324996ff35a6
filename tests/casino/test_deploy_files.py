"""The files in docs/deploy, run as they are written but with this checkout's paths."""

import subprocess
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support import compose
from tests.support.services import program
from tests.support.site import CASINO, ROOT, environment

DEPLOY = ROOT / "docs/deploy"


def settings_shown(env):
    return subprocess.check_output([*CASINO, "diffsettings"], env=env, text=True)


@pytest.mark.slow
def test_the_servers_settings_are_for_sqlite_behind_one_proxy(tmp_path):
    env = environment(tmp_path, CASINO_ENV_FILE=str(DEPLOY / "casino.env"))
    for name in ("CASINO_URL", "CASINO_TRUSTED_PROXIES", "DATABASE_URL", "EMAIL_URL"):
        del env[name]  # so that these come from the file
    shown = settings_shown(env)
    assert "CASINO_URL = 'https://casino.example.org'" in shown
    assert "ALLAUTH_TRUSTED_PROXY_COUNT = 1" in shown
    assert "casino.sqlite3" in shown
    assert "ACCOUNT_EMAIL_VERIFICATION = 'optional'" in shown


@pytest.mark.parametrize(
    "typed", ["https://casino.example.org", "casino", "192.0.2.1", "a.example b.example", "--help"]
)
def test_the_install_script_takes_only_a_domain_name(typed, tmp_path):
    command = [program("bash"), DEPLOY / "install", *typed.split()]
    no_programs = {"PATH": str(tmp_path)}  # so that it could install nothing here if it went on
    done = subprocess.run(command, env=no_programs, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Give the site's public name" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("file", ["compose.yaml", "compose.https.yaml"])
def test_compose_hands_the_site_its_env_file_as_the_site_would_read_it(file, tmp_path):
    (tmp_path / ".env").write_text(
        "POSTGRES_PASSWORD=secret\n"
        "CASINO_DOMAIN=casino.example.org\n"
        "CASINO_SIGNUP_CODE=ca$h$$ # for the club\n"
        'CASINO_FROM_EMAIL="The $5 Club <casino@example.org>"\n'
    )
    handed = compose.config(tmp_path, file)["services"]["casino"]["environment"]
    shown = settings_shown(environment(tmp_path / "site") | handed)
    assert "CASINO_SIGNUP_CODE = 'ca$h$$'" in shown
    assert "DEFAULT_FROM_EMAIL = 'The $5 Club <casino@example.org>'" in shown


def test_the_lock_has_the_versions_that_these_tests_run_with():
    def listed(name):
        lines = (line.partition("#")[0].strip() for line in (ROOT / name).read_text().splitlines())
        needs = [Requirement(line) for line in lines if line[:1].isalpha()]
        here = (need for need in needs if not need.marker or need.marker.evaluate())
        return {canonicalize_name(need.name): need.specifier for need in here}

    locked = listed("requirements.lock")
    for name, allowed in listed("requirements.txt").items():
        assert metadata.version(name) in allowed & locked[name], name
