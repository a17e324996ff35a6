"""A whole night: the host, the board, and three phones that come in by the QR code."""

import io

import pytest
import zxingcpp
from django.conf import settings
from PIL import Image
from playwright.sync_api import expect

from accounts.models import User
from core.money import dollars
from tests.browser.accessibility import assert_accessible
from tests.browser.games import PHONE, Machine, Table
from tests.support.expected import DEALING_KEY
from tests.support.players import STUD, Player
from tests.support.services import free_port
from tests.support.site import serving
from tests.support.tournaments import Hosted

pytestmark = pytest.mark.slow

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
OPTIONS = """localStorage['casino:option:speed'] = '"instant"';
    localStorage['casino:option:askFirst'] = 'false';
    localStorage['casino:option:coach'] = '"warn"'"""


@pytest.fixture(scope="module")
def site(browser, database_url):
    """A site with a name of its own, as a laptop has an address. Chromium keeps it on loopback."""
    port = free_port()
    url = f"http://club.localhost:{port}"
    own = {"CASINO_URL": url, "CASINO_PORT": port, "CASINO_DEALING_KEY": DEALING_KEY}
    with serving(settings.CASINO_DATA_DIR, "--web-only", DATABASE_URL=database_url, **own) as site:
        site.url = url
        yield site


def test_a_whole_night(open_page, committed_db):
    host = open_page(Player("host", "manager"))
    host.goto("/admin/tournaments/new/")
    assert_accessible(host)
    for label, typed in {
        "Name": "Friday club",
        "Hands for each": "2",
        "First prize": "$90",
    }.items():
        host.get_by_label(label).fill(typed)
    host.get_by_label("It starts").select_option("When I press Start")
    host.get_by_role("button", name="Make the tournament").click()

    board = open_page(**PROJECTOR)
    board.goto(host.get_by_role("link", name="Open the board").get_attribute("href"))
    expect(board.locator("#clock")).to_have_text("Waiting for the host")
    (scanned,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(board.screenshot())))

    phones = {}
    for name in ("Zoë", "<i>Sam</i>", ""):
        page = open_page(**PHONE)
        page.add_init_script(OPTIONS)
        page.goto(scanned.text)
        page.get_by_label("Your name on the board").fill(name)
        page.get_by_role("button", name="Enter and play").click()
        expect(page.locator("#tournament-news")).to_contain_text("no hand counts yet")
        phones[name or "Player 3"] = Machine(page, None)
    expect(board.locator("#winnings .entrant")).to_have_text([*phones])
    assert_accessible(board)

    host.get_by_role("button", name="Start now").click()
    for phone in phones.values():
        for to_go in ("2 hands to go", "1 hand to go"):
            expect(phone.page.locator("#tournament-news")).to_contain_text(to_go)
            expect(phone.button("Bet One")).to_be_disabled()
            phone.deal_button.click()
            phone.wait_for_the_draw()
            phone.draw()  # which the coach would have warned of
        expect(phone.page.locator("#suggestion")).to_contain_text("That was your last hand.")
        expect(phone.deal_button).to_be_disabled()
        expect(phone.button("Bet One")).to_be_enabled()
    expect(board.locator("#skill li")).to_have_count(3)

    host.reload()
    host.get_by_role("button", name="End it now").click()
    expect(board.locator("#ending-title")).to_have_text("For the host to confirm")
    assert_accessible(host)
    host.get_by_role("button", name="Confirm and pay the prizes").click()
    expect(board.locator("#ending-title")).to_have_text("The winners")
    assert_accessible(board)

    guests = dict(zip(phones, User.objects.filter(is_guest=True).order_by("pk"), strict=True))
    paid = {name: sum(hand.payout_cents for hand in guests[name].hands.all()) for name in guests}
    winners = [name for name in guests if paid[name] == max(paid.values())]
    expect(board.locator(".place-1 bdi")).to_have_text(winners)
    for name, guest in guests.items():
        prize_cents = 90_00 // len(winners) * (name in winners)
        assert guest.wallet.balance_cents == 1000_00 - 2_50 + paid[name] + prize_cents
    winner = phones[winners[0]]
    expect(winner.page.locator("#suggestion")).to_contain_text("has been paid")
    expect(winner.page.locator("#credit")).to_have_text(
        dollars(guests[winners[0]].wallet.balance_cents)
    )
    winner.press("Standings")
    expect(winner.page.locator("#own")).to_contain_text("has been paid")
    expect(winner.page.locator(".hand-list li")).to_have_count(2)
    assert_accessible(winner.page)


def test_the_table_sets_the_ante_and_gives_it_back_when_the_host_ends_it(open_page, player):
    night = Hosted(Player("host", "manager"), game=STUD, unit="5")
    night.enter(player)
    table = Table(open_page(player, **PHONE), player).open()
    expect(table.button("Add a $5 chip")).to_be_disabled()
    table.press("Deal")
    table.decide()
    expect(table.page.locator("#tournament-news")).to_contain_text("99 hands to go")
    expect(table.page.locator("#tournament-news")).to_contain_text("1st of 1")
    night.do("end")
    expect(table.page.locator("#suggestion")).to_contain_text("The tournament has ended.")
    expect(table.button("Deal")).to_be_disabled()
