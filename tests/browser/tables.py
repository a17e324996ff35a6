"""A shared table as a player sees it."""

import json

from playwright.sync_api import expect

from tests.browser.games import PHONE, GamePage
from tests.support.players import STUD

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}


class AtATable(GamePage):
    game = STUD

    def __init__(self, page, player=None, speed="instant", **options):
        super().__init__(page, player)
        self.reason, self.seats = page.locator("#reason"), page.locator("#seats li:visible")
        for name, value in ({"speed": speed, "askFirst": False} | options).items():
            page.add_init_script(f"localStorage['casino:option:{name}'] = '{json.dumps(value)}'")

    def go_to(self, code):
        self.page.goto(f"/table/{code}/")
        expect(self.headline).not_to_be_empty()
        return self

    def ante(self, chip="$5"):
        self.press(f"Add a {chip} chip", "Ante up")

    def decide(self, move="Bet $10"):
        self.page.get_by_role("button", name=move, exact=True).click()

    def wait_for_the_deal(self):
        expect(self.page.locator("#fold")).to_be_visible()
        expect(self.page.locator("#fold")).to_be_enabled()
