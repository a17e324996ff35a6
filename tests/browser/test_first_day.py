"""From `make run`, or from an installed wheel, to an audit mail, with nothing but a browser."""

import re
import shutil
import subprocess
import sys
import venv
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from playwright.sync_api import expect

from tests.browser.games import Machine, Table
from tests.support.services import eventually, is_listening
from tests.support.site import ROOT, serving
from tests.support.source_copy import copy_the_source

pytestmark = pytest.mark.slow


def copy_of_the_checkout(folder):
    copy_the_source(folder)
    for name in ("Makefile", "manage.py", "requirements.txt", "requirements.lock"):
        shutil.copy2(ROOT / name, folder)
    # The installed packages are borrowed. CI has just installed them through this Makefile.
    (folder / ".venv").symlink_to(Path(sys.prefix))
    return {"command": ["make", "run"], "cwd": folder, "CASINO_DATA_DIR": ""}


def required(name, extras=("",)):
    """The installed packages that `name` needs, and itself."""
    package = metadata.distribution(name)
    yield package
    for need in map(Requirement, package.requires or ()):
        if not need.marker or any(need.marker.evaluate({"extra": each}) for each in extras):
            yield from required(need.name, ("", *need.extras))


def wheel_in_a_clean_environment(folder):
    """To save downloading them again, just the packages that it asks for are linked in."""
    pip = [sys.executable, "-m", "pip", "--quiet"]
    build = ["wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, ROOT]
    subprocess.run([*pip, *build], check=True)
    venv.create(folder / "clean")
    (library,) = folder.glob("clean/lib/*/site-packages")
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    needs = [Requirement(line) for line in lines if not line.startswith("#")]
    packages = {
        each.name: each for need in needs for each in required(need.name, ("", *need.extras))
    }
    for package in packages.values():
        for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (library / top).exists():
                (library / top).symlink_to(package.locate_file(top))
    install = ["--python", folder / "clean", "install", "--no-index", *folder.glob("*.whl")]
    subprocess.run([*pip, *install], check=True)
    command = [folder / "clean/bin/casino", "serve"]
    # With nothing on the PATH, it can lean on no other program, such as gettext.
    return {"command": command, "cwd": folder, "CASINO_DATA_DIR": str(folder / "data"), "PATH": ""}


def create_account(page, name, button):
    fields = {"username": name, "email": f"{name}@example.org"}
    for field, value in fields.items():
        page.locator(f"[name={field}]").fill(value)
    for field in page.locator("[type=password]").all():
        field.fill("a long enough phrase")
    page.get_by_role("button", name=button).click()


@pytest.mark.parametrize("install", [copy_of_the_checkout, wheel_in_a_clean_environment])
def test_sign_up_play_both_games_and_read_the_audit(browser, tmp_path, install):
    with serving(tmp_path, **install(tmp_path)) as site:
        assert f"open at {site.url}/" in site.output
        page = browser.new_page(base_url=site.url)
        page.goto("/")
        page.get_by_role("link", name="Sign up").click()
        create_account(page, "newcomer", "Sign Up")
        expect(page.get_by_role("banner")).to_contain_text("$1,000.00")

        Machine(page, None).open(speed="fast").play_pat()
        table = Table(page, None).open(speed="fast")
        table.deal()
        table.decide()
        page.goto("/hands/")
        links = page.locator(".hand-list a")
        expect(links).to_contain_text(["Caribbean Stud", "Double Joker"])
        hand_ids = [link.get_attribute("href").split("/")[2] for link in links.all()]

        page.get_by_role("link", name="Language").click()
        page.get_by_role("button", name="Deutsch").click()
        page.goto("/double-joker/")
        expect(page.get_by_text(re.compile(r"\d,\d\d\s\$")).first).to_be_visible()

        office = browser.new_page()
        office.goto(site.operator_link)
        create_account(office, "operator", "Create the operator")
        office.get_by_role("link", name="Hands", exact=True).click()
        for hand_id in hand_ids:
            expect(office.locator(f"a[href*='{hand_id}']")).to_be_visible()
        office.get_by_role("link", name="Back office").click()
        office.get_by_role("button", name="Audit today so far and mail it").click()
        mail = office.frame_locator("iframe").locator("body")
        expect(mail).to_contain_text(re.compile("Clean.*2 hands dealt again", re.DOTALL))
        page.close()
        office.close()

        def audit_mails():
            saved = (path.read_text() for path in (tmp_path / "data/mail").glob("*.eml"))
            return [text for text in saved if "(provisional): clean" in text]

        assert "To: operator@example.org" in eventually(audit_mails)[0]
    eventually(lambda: not is_listening(site.port))
    assert "Traceback" not in site.output
