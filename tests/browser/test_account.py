"""The account, on a site that has an SMTP server and runs two web processes behind a proxy."""

import os
import re
import subprocess
import sys
import time
from datetime import timedelta

import pytest
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.conf import settings
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Event, Wallet
from accounts.refusals import format_brief_time
from accounts.services import email_addresses
from tests.browser.accessibility import assert_accessible
from tests.browser.forms import send
from tests.browser.games import PHONE, Machine, Table, dealt
from tests.support.expected import DEALING_KEY
from tests.support.players import PASSWORD
from tests.support.services import SMTPServer, eventually
from tests.support.site import ROOT, serving

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def post_office():
    with SMTPServer() as server:
        yield server


@pytest.fixture(scope="module")
def site(browser, database_url, post_office):
    with serving(
        settings.CASINO_DATA_DIR,
        *("--web-only", "--workers", "2"),
        CASINO_DEALING_KEY=DEALING_KEY,
        CASINO_TRUSTED_PROXIES="1",
        CASINO_SIGNIN_RATE="10/min",
        DATABASE_URL=database_url,
        EMAIL_URL=post_office.url,
    ) as site:
        yield site


@pytest.fixture
def mailed_link(post_office):
    def link():
        mail = eventually(lambda: post_office.mails).pop()
        return re.search(r"http\S+", mail.get_content())[0]

    post_office.mails.clear()
    return link


def test_sign_up_confirm_and_add_a_second_factor(open_page, mailed_link):
    page = open_page(viewport={"width": 360, "height": 640})
    page.goto("/accounts/signup/?next=/hands/")
    send(page, username="Newcomer", email="nwe@example.org", password1=PASSWORD)
    expect(page.get_by_role("main")).to_contain_text("at nwe@example.org")
    mailed_link()
    page.get_by_role("link", name="Correct the address").click()
    send(page, email="New@example.org", password1=PASSWORD)
    assert page.request.get("/api/v1/me/").status == 401
    page.goto(mailed_link())
    send(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("Your hands")
    expect(page.get_by_role("banner")).to_contain_text("$1,000.00")

    page.goto("/accounts/2fa/")
    page.get_by_role("link", name="Set up an app").click()
    send(page, password=PASSWORD)
    secret = page.locator("#authenticator_secret").input_value()
    is_whole = "box => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight"
    assert page.locator("#authenticator_secret").evaluate(is_whole)
    page.reload()
    send(page, code=format_hotp_value(hotp_value(secret, int(time.time()) // 30)))
    recovery_code = page.locator("textarea").input_value().split()[0]

    page = open_page()
    page.goto("/accounts/login/")
    send(page, login="NEWCOMER", password=PASSWORD)
    send(page, code="000000")
    assert page.request.get("/api/v1/me/").status == 401
    assert Event.objects.get(action="sign_in_failed").reason == "Wrong second factor"
    send(page, code=recovery_code)
    expect(page.get_by_role("banner")).to_contain_text("Newcomer")


def test_a_known_address_is_told_only_by_mail(open_page, player, mailed_link):
    page = open_page()
    page.goto("/accounts/signup/")
    send(page, username="again", email="player@example.org", password1=PASSWORD)
    expect(page.get_by_role("heading")).to_have_text("Confirm your address")
    assert mailed_link().endswith("/accounts/password/reset/")


def test_reset_a_forgotten_password(open_page, player, mailed_link):
    email_addresses.confirm(player.user)
    page = open_page()
    page.goto("/accounts/login/")
    page.get_by_role("link", name="Forgot your password?").click()
    send(page, email="PLAYER@example.org")
    page.goto(mailed_link())
    send(page, password1=PASSWORD, password2=PASSWORD)
    page.goto("/accounts/login/")
    send(page, login="Player@Example.org", password=PASSWORD)
    expect(page.get_by_role("banner")).to_contain_text("$1,000.00")


def test_a_limit_stops_the_machine(open_page, player):
    page = open_page(player, timezone_id="Asia/Tokyo")
    page.goto("/account/limits/")
    send(page, amount="$2")
    page.get_by_role("button", name="Remove my limit").click()
    expect(page.get_by_role("main")).to_contain_text("your limit ends")
    machine = Machine(page, player).open(dealt("nothing"))
    machine.play_pat()
    machine.press("Bet Max")
    machine.deal_button.click()
    expect(machine.notice).to_contain_text(re.compile(r"leaves \$0.75. This lifts .* 09:00 JST"))
    assert player.balance_cents == 998_75


def test_a_time_out_stops_the_table(open_page, player):
    page = open_page(player, **PHONE)
    page.goto("/account/limits/")
    page.get_by_label("For how long").select_option("7")
    page.get_by_label("nobody can shorten it").check()
    page.get_by_role("button", name="Start my time-out").click()
    expect(page.get_by_role("main")).to_contain_text("You are taking a time-out until")
    later = Wallet.objects.get().timed_out_until + timedelta(days=7)
    with timezone.override("UTC"):
        label = f"A week, until {format_brief_time(later)}"
    page.get_by_label("For how much longer").select_option(label=label)
    page.get_by_label("nobody can shorten it").check()
    page.get_by_role("button", name="Extend my time-out").click()
    expect(page.get_by_role("main")).to_contain_text("Your time-out is extended by a week.")
    assert Wallet.objects.get().timed_out_until == later
    table = Table(page, player).open()
    expect(table.notice).to_contain_text("You are taking a time-out until")
    table.press("Dismiss", "Add a $5 chip", "Deal")
    expect(table.notice).to_contain_text("You are taking a time-out until")
    assert player.balance_cents == 1000_00


def test_the_reminder_waits_for_the_end_of_the_hand(open_page, player):
    page = open_page(player)
    page.clock.install()
    machine = Machine(page, player).open(dealt("flush"), reminder="15")
    machine.deal()
    page.clock.fast_forward("16:00")
    expect(page.locator("#played")).to_have_text("16 min")
    expect(page.get_by_role("dialog")).to_be_hidden()
    machine.draw(hold=range(5))
    expect(page.get_by_role("dialog")).to_contain_text("played for 16 min, and you are up $3.75")
    assert_accessible(page)
    machine.press("Keep playing")
    Table(page, player).open()
    expect(page.locator("#net")).to_have_text("+$3.75")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_the_bot_in_the_docs_plays_with_a_token_made_on_the_page(open_page, player, site):
    player.retype_password()
    page = open_page(player)
    page.goto("/account/tokens/new/")
    send(page, name="My bot")
    token = {"CASINO_TOKEN": page.locator("#token").inner_text()}
    bot = [sys.executable, ROOT / "docs/bot.py", site.url]
    printed = subprocess.check_output(bot, env=os.environ | token, text=True)
    assert printed.endswith(f"paid {player.user.hands.get().payout_cents}\n")


def test_sign_ins_are_counted_across_processes_by_the_address_the_proxy_saw(
    browser, site, committed_db
):
    def is_stopped(number, address):
        context = browser.new_context(base_url=site.url)  # a new connection, to either process
        context.add_cookies([{"name": "csrftoken", "value": "a" * 32, "url": site.url}])
        form = {"login": f"guess{number}", "password": "wrong", "csrfmiddlewaretoken": "a" * 32}
        headers = {"X-Forwarded-For": f"10.0.0.{number}, {address}"}
        status = context.request.post("/accounts/login/", form=form, headers=headers).status
        context.close()
        return status == 429

    assert [is_stopped(number, "192.0.2.1") for number in range(11)] == [False] * 10 + [True]
    assert not is_stopped(11, "192.0.2.2")
