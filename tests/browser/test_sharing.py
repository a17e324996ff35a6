import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.games import PHONE

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("made", "choice"), [("full_house", "Check"), ("player_wins", "Fold")])
def test_a_friend_chooses_before_they_see_the_answer_and_the_proof(open_page, player, made, choice):
    hand, own = player.play(made), open_page(player, **PHONE)
    own.add_init_script("navigator.share = async ({ url }) => { window.shared = url; }")
    own.goto(f"/hands/{hand['id']}/")
    own.get_by_role("button", name="Make a link").click()
    own.get_by_role("button", name="Share").click()

    friend = open_page(**PHONE)
    friend.goto(own.evaluate("window.shared"))
    expect(friend.locator(".spot.up")).to_have_count(5 + (choice == "Fold"))
    expect(friend.get_by_text("It paid")).to_be_hidden()
    friend.get_by_role("button", name=choice).click()
    expect(friend.get_by_text("It paid")).to_contain_text(f"${hand['payout_cents'] / 100:.2f}")
    expect(friend.locator("#choices li", has_text="Yours")).to_be_visible()
    expect(friend.locator("#proof")).to_contain_text("✓ The record is verified in your browser")
    assert_accessible(friend)
