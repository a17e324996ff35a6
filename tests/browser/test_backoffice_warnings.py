"""What the back office says when something is wrong, and the mail that leads an operator there."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.events import Actor
from accounts.models import Transfer
from accounts.services import installation, operators
from core import guards
from games.audit import mail
from games.audit import services as audit_services
from games.engine.caribbean_stud import strength
from tests.browser.accessibility import assert_accessible
from tests.browser.games import PHONE
from tests.support.audits import send_due
from tests.support.players import STUD, Player, find_salt
from tests.support.worker import catch_up

pytestmark = pytest.mark.slow


@pytest.fixture
def manager(player):
    installation.change(backed_up_at=timezone.now())  # so that nothing is wrong to begin with
    return Player("boss", "manager")


@pytest.fixture
def page(open_page, manager):
    return open_page(manager, **PHONE)


def carry_out(page, title):
    task = page.locator(".task[open]")
    task.get_by_label("Reason").fill("A test.")
    task.get_by_role("button", name=title).click()


def alter_the_payouts(cents):
    with guards.lifted():
        Transfer.objects.filter(kind="payout").update(amount_cents=cents)


def test_a_fold_for_want_of_money_is_warned_of_and_explained(page, open_page, player):
    two_pairs = find_salt(STUD, "seed", lambda top: strength(top[:5]).category == "two_pairs")
    player.plant(STUD, two_pairs)
    hand = player.bet(STUD).json()
    player.set_balance(0)
    page.goto(f"{player.admin_url}change/")
    page.locator("summary", has_text="Finish an open hand").click()
    expect(page.locator(".task[open]")).to_contain_text("credit them $10.00 first")
    assert_accessible(page)
    carry_out(page, "Finish an open hand")
    expect(page.get_by_role("alert")).to_contain_text("Nothing was done")
    page.get_by_label("Fold it all the same").check()
    carry_out(page, "Finish an open hand")

    why = "the best play was to bet $10.00, which the balance did not cover"
    expect(page.get_by_role("main")).to_contain_text(why)
    page.goto(f"/admin/games/hand/{hand['id']}/change/")
    (own := open_page(player)).goto(f"/hands/{hand['id']}/")
    for main in (page.get_by_role("main"), own.get_by_role("main")):
        expect(main).to_contain_text(why)
        expect(main).not_to_contain_text("worth as much")
        expect(main).not_to_contain_text("with the best play")


def test_a_suspended_operator_is_shut_out(page, player):
    helper = Player("helper", "support")
    page.goto(f"{helper.admin_url}change/")
    page.locator("summary", has_text="Suspend").click()
    carry_out(page, "Suspend")
    expect(page.get_by_role("main")).to_contain_text("cannot use the back office")
    answer = helper.look_after(player, "adjust", direction="credit", amount="1,000,000")
    assert ("Your account is suspended" in answer, player.balance_cents) == (True, 1000_00)


def test_the_last_manager_keeps_the_back_office_though_suspended(page, manager):
    operators.set_suspended(Actor(), manager.user.pk, True)
    page.goto("/admin/")
    expect(page.get_by_role("heading", level=1)).to_have_text("How the house is doing")


def test_an_altered_transfer_shows_on_its_hand_and_the_first_page_until_reviewed(page, player):
    hand = player.play("flush")
    alter_the_payouts(50_00)
    page.goto(f"/admin/games/hand/{hand['id']}/change/")
    expect(page.get_by_role("alert")).to_contain_text("Expected payout of $5.00 for player")
    expect(page.get_by_role("alert")).to_contain_text("found payout of $50.00")
    assert audit_services.finish(audit_services.begin_today()).failures
    alter_the_payouts(5_00)
    assert not audit_services.finish(audit_services.begin_today()).failures

    page.goto("/admin/")
    page.get_by_role("alert").filter(has_text="not been reviewed").get_by_role("link").click()
    page.wait_for_load_state()
    page.locator("[data-ticks-all]").click()
    page.get_by_label("Note").fill("Put right.")
    page.get_by_role("button", name="Mark as reviewed").click()
    expect(page.locator(".message.success")).to_be_visible()
    page.goto("/admin/")
    expect(page.locator(".message.error, .badge.bad")).to_have_count(0)


def test_a_refused_reader_is_shown_and_the_mail_leads_to_hands_and_players(
    page, player, manager, smtp, settings, site
):
    settings.CASINO_URL = site.url
    Player("gone", "auditor")
    smtp.refusals["gone@example.org"] = "550 No such mailbox"
    player.play("natural_royal_flush")
    operators.adjust(Actor(manager.user, "A <b>prize</b>"), player.user.pk, 5_00, "ab")
    mail.send_now(report := audit_services.finish(audit_services.begin_today()))

    page.goto("/admin/")
    refusal = "Not delivered to gone@example.org: the mail server answered “550 No such mailbox”."
    expect(page.get_by_role("alert")).to_contain_text(refusal)
    page.goto(report.get_absolute_url())
    expect(page.locator(".facts")).to_contain_text("Sent to boss@example.org.")
    expect(page.locator(".facts")).not_to_contain_text("Sent to gone")
    assert_accessible(page)

    page.goto(f"/admin/audit/report/{report.pk}/mail/")
    expect(page.locator("h2")).to_contain_text(
        ["Who played", "Games", "Best hands", "Biggest winners"]
    )
    expect(page.locator("body")).to_contain_text("+$5.00 for player, by boss: “A <b>prize</b>”")
    assert page.evaluate("document.documentElement.scrollHeight") < 1700
    page.get_by_role("link", name="see the hand").first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Royal Flush")


def test_a_days_first_report_points_to_a_recheck_that_failed(page, player, time_machine, smtp):
    player.play("flush")
    player.play("player_wins")
    today = timezone.localdate()
    time_machine.move_to(timezone.now() + timedelta(days=1, minutes=10))
    *_, first = audit_services.audit(today)
    alter_the_payouts(50_00)
    again = audit_services.finish(audit_services.begin_recheck(today))
    send_due()
    page.goto(first.get_absolute_url())
    expect(page.get_by_role("region", name="Play")).to_contain_text("Stud, antes over $1, to $5")
    page.locator(".message.error").get_by_role("link", name="FAILED").click()
    expect(page.locator(".facts")).to_contain_text("Sent to boss@example.org.")
    assert page.url.endswith(again.get_absolute_url())


def test_the_mail_gives_its_times_in_the_sites_zone(page, player, smtp, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    player.play("flush")
    with guards.lifted():
        Transfer.objects.filter(kind="payout").delete()
    mail.send_now(audit_services.finish(audit_services.begin_today()))
    reader = page.context.browser.new_page()
    reader.set_content(smtp.mails[0].get_body("html").get_content())
    words = reader.locator("body").inner_text()
    reader.close()
    assert re.search(r"payout of \$5.00 for player at .* JST", words)
    assert "UTC" not in words


def test_players_are_sorted_by_balance_and_by_result(page, player):
    Player("winner").play("flush")
    player.play("nothing")
    player.set_balance(5000_00)
    catch_up()
    page.goto("/admin/accounts/user/")
    for order, names in [
        ("Highest balance", ["player", "winner", "boss"]),
        ("Best result", ["winner", "boss", "player"]),
    ]:
        page.get_by_label("First").select_option(order)
        page.get_by_role("button", name="Filter").click()
        expect(page.locator("tbody th a")).to_have_text(names)
