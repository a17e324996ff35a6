"""A player's address on a site with no mail server, where links are saved as files."""

import email
import email.policy
from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.conf import settings
from playwright.sync_api import expect

from accounts.models import User
from accounts.services import time_outs
from tests.browser.forms import send
from tests.support.mail import link_in
from tests.support.players import PASSWORD
from tests.support.services import eventually

pytestmark = pytest.mark.slow


def saved_link(address, subject):
    def saved():
        files = (settings.CASINO_DATA_DIR / "mail").glob("*.eml")
        mails = [
            email.message_from_bytes(f.read_bytes(), policy=email.policy.default) for f in files
        ]
        return [each for each in mails if each["To"] == address and subject in each["Subject"]]

    return link_in(eventually(saved)[0])


def test_a_changed_address_resets_the_password_and_keeps_the_time_out(open_page, player):
    time_outs.begin(player.user.pk, 365)
    player.retype_password()
    page = open_page(player)
    page.goto("/accounts/email/")
    send(page, email="Moved@example.org")
    assert User.objects.get().email == "moved@example.org"
    expect(page.get_by_role("main")).to_contain_text("A new link for moved@example.org is saved")
    page.get_by_role("button", name="Make a new link").click()
    expect(page.get_by_role("main")).to_contain_text("No link was sent")

    page = open_page()
    page.goto("/accounts/login/")
    for _ in range(5):
        send(page, check=False, login="Player", password="not the phrase")
    page.goto("/accounts/password/reset/")
    send(page, email="moved@example.org")
    page.goto(saved_link("moved@example.org", "Reset"))
    send(page, password1=f"{PASSWORD}!", password2=f"{PASSWORD}!")
    page.goto("/accounts/login/?next=/accounts/email/")
    send(page, login="player", password=f"{PASSWORD}!")
    expect(page.get_by_text("Confirmed", exact=True)).to_be_visible()
    expect(page.get_by_text("You are taking a time-out until")).to_be_visible()


def test_signing_up_from_a_game_leads_back_to_it_and_leaves_no_message_for_later(open_page):
    page = open_page()
    page.goto("/caribbean-stud/")
    page.get_by_role("banner").get_by_role("link", name="Sign up").click()
    send(page, username="new", email="new@example.org", password1=PASSWORD)
    expect(page.get_by_role("heading", level=1)).to_have_text("Caribbean Stud")
    page.goto("/hands/")
    expect(page.locator(".message")).to_have_count(0)


def test_an_account_that_had_lost_its_address_can_reset_its_password_again(open_page, player):
    User.objects.update(email="")
    EmailAddress.objects.create(user=player.user, email="lost@example.org")
    import_module("accounts.migrations.0004_lost_addresses").give_back(apps, None)
    page = open_page()
    page.goto("/accounts/password/reset/")
    send(page, email="lost@example.org")
    page.goto(saved_link("lost@example.org", "Reset"))
    expect(page.locator("[name=password1]")).to_be_visible()
