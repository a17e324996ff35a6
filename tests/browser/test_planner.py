"""The planner, on a small phone."""

import pytest
from django.conf import settings
from django.core.files import locks
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.support.expected import pasted_table

pytestmark = pytest.mark.slow

SMALL_PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}


def test_a_paste_is_kept_and_each_error_or_answer_lands_on_the_screen(open_page):
    page = open_page(**SMALL_PHONE)
    page.goto("/bankroll/")
    page.get_by_text("Try another pay table").click()
    page.locator("#id_table").fill(pasted_table("one-slip.txt"))
    page.get_by_role("link", name="Caribbean Stud").click()
    expect(page.get_by_text("look like the rows of Jacks or Better")).to_be_in_viewport(ratio=1)
    expect(page.locator("#id_table")).to_have_value(pasted_table("one-slip.txt"))

    page.get_by_role("button", name="Work it out").click()
    expect(page.get_by_text("Line 4: Full House")).to_be_in_viewport(ratio=1)

    page.locator("#id_table").fill(pasted_table("five-coin-column.txt"))
    page.get_by_label("Play for").fill("0")
    page.get_by_role("button", name="Work it out").click()
    expect(page.get_by_text("Play for more than 0")).to_be_in_viewport(ratio=1)

    page.get_by_label("Play for").fill("1")
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator(".lead")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("region", name="as it was read")).to_contain_text("4,000")
    assert_accessible(page)


def test_a_busy_page_tries_again_though_its_address_ends_in_a_fragment(site, browser, committed_db):
    with browser.new_context(base_url=site.url, **SMALL_PHONE) as context:
        page = context.new_page()
        with (settings.CASINO_DATA_DIR / "planner.lock").open("ab") as of_another_process:
            locks.lock(of_another_process, locks.LOCK_EX)
            # No other test plans with this balance, so the site has kept no answer for it.
            assert page.goto("/bankroll/?balance=207.31#answer", wait_until="commit").status == 503
        expect(page.locator(".lead")).to_be_in_viewport()
