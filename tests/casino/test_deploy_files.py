"""The files in docs/deploy, run as they are written but with this checkout's paths."""

import json
import shutil
import subprocess
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.services import program
from tests.support.site import CASINO, ROOT, environment

DEPLOY = ROOT / "docs/deploy"


def settings_shown(env):
    return subprocess.check_output([*CASINO, "diffsettings"], env=env, text=True)


@pytest.mark.slow
def test_the_example_settings_are_read(tmp_path):
    env = environment(tmp_path, CASINO_ENV_FILE=str(DEPLOY / "casino.env"))
    del env["CASINO_FROM_EMAIL"], env["CASINO_URL"]  # so that these come from the file
    assert "DEFAULT_FROM_EMAIL = 'Casino <casino@example.org>'" in settings_shown(env)


@pytest.mark.slow
def test_compose_hands_the_site_its_env_file_as_the_site_would_read_it(tmp_path):
    shutil.copy(ROOT / "compose.yaml", tmp_path)
    (tmp_path / ".env").write_text(
        "POSTGRES_PASSWORD=secret\n"
        "CASINO_SIGNUP_CODE=ca$h$$ # for the club\n"
        'CASINO_FROM_EMAIL="The $5 Club <casino@example.org>"\n'
    )
    standalone = shutil.which("docker-compose")
    compose = [standalone] if standalone else [program("docker"), "compose"]
    config = subprocess.check_output([*compose, "config", "--format", "json"], cwd=tmp_path)
    # Its output is itself a compose file, in which a $ is written twice.
    handed = json.loads(config.replace(b"$$", b"$"))["services"]["casino"]["environment"]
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
