"""The monthly report, on a screen and on paper."""

import re
from datetime import time

import pytest
from playwright.sync_api import expect

from core import gaming_day
from core.months import Month
from games.audit import services as audit_services
from games.audit.days import ONE_DAY
from games.engine import GAMES
from tests.browser.accessibility import assert_accessible
from tests.support.players import Player

pytestmark = pytest.mark.slow

PRINTED_WIDTH_OF_A4 = 710  # pixels, inside the margins. Letter is wider.
OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll('main .scrolls')]
    .filter((part) => part.scrollWidth > part.clientWidth).length"""


def test_last_months_report_fits_a_phone_and_two_sheets_of_paper(open_page, site, time_machine):
    today = gaming_day.today()
    month = Month.of(today - ONE_DAY).previous
    time_machine.move_to(gaming_day.moment(month.last_day, time(12)))
    player = Player()
    for game in GAMES:
        player.decide(player.bet(game).json())
    time_machine.move_to(gaming_day.moment(today))
    list(audit_services.audit(month.last_day))

    page = open_page(Player("treasurer", "auditor"), color_scheme="dark")
    page.set_viewport_size({"width": 360, "height": 560})
    page.goto("/admin/payouts/")
    for name in ("Monthly reports", month.name):
        page.get_by_role("link", name=name).click()
        page.wait_for_load_state()
        assert_accessible(page)
        assert page.evaluate(OVERFLOWING) == 0
    expect(page.locator(".games tbody tr")).to_have_count(len(GAMES))
    expect(page.get_by_role("button", name="Print it")).to_be_visible()

    page.emulate_media(media="print")
    page.set_viewport_size({"width": PRINTED_WIDTH_OF_A4, "height": 1000})
    assert page.evaluate(OVERFLOWING) == 0
    expect(page.locator(".masthead")).to_be_hidden()
    expect(page.locator(".summary")).to_have_css("color", "rgb(0, 0, 0)")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) in (1, 2)
