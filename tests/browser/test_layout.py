"""The tightest cases of the games' layout. `make layouts` measures every case in every window."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.games import Machine, Table, dealt, ends_in
from tests.browser.layout import TIGHTEST, Case, faults, phone  # noqa: F401
from tests.support.players import MACHINE, STUD

pytestmark = pytest.mark.slow

NARROWEST = {"viewport": {"width": 320, "height": 504}, "has_touch": True, "is_mobile": True}
CASES = [
    Case(STUD),
    Case(MACHINE, is_in_a_tournament=True),
    Case("double-double-bonus", lines=10, is_in_a_tournament=True),
]
IN_GERMAN = [case._replace(language="de") for case in [*CASES, Case(STUD, is_shared=True)]]


@pytest.mark.parametrize(
    ("phone", "case"),
    [*product(["chromium", "webkit"], CASES), *product(["chromium"], IN_GERMAN)],
    indirect=["phone"],
    ids=str,
)
def test_sizes_hold_and_nothing_overlaps_is_cut_or_scrolls(phone, site, case):  # noqa: F811
    found = faults(phone, site, case, TIGHTEST)
    assert not found, "\n".join(found)


def test_the_felt_has_room_for_five_more_seats(open_page, player):
    table = Table(open_page(player, **NARROWEST), player).open(ends_in("player_wins"))
    table.deal()
    table.decide()
    room = table.page.locator("#across").bounding_box()
    assert room["width"] >= 5 * 64
    assert room["height"] >= 36


def test_a_message_moves_no_button(open_page, player):
    machine = Machine(open_page(player, **NARROWEST), player).open(dealt("flush"))
    buttons = machine.page.locator("#play button:visible")
    before = [button.bounding_box() for button in buttons.all()]
    player.set_balance(10)
    machine.page.reload()
    machine.press("Bet One")
    expect(machine.button("Refill")).to_be_visible()
    after = [button.bounding_box() for button in buttons.all()]
    assert after == [pytest.approx(box, abs=0.5) for box in before]
