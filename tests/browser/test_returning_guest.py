import pytest
from playwright.sync_api import expect

from accounts.models import User
from tests.browser.accessibility import assert_accessible
from tests.support.site import serving

pytestmark = pytest.mark.slow


def play_now(page, url):
    page.goto(url)
    expect(page.locator(".returning")).to_have_count(0)
    page.get_by_role("button", name="Play now").first.click()
    page.wait_for_url("**/double-joker/")
    return page.locator("body").get_attribute("data-player")


def test_a_guest_continues_at_each_of_two_sites_on_one_computer(site, open_page, site_folder):
    page = open_page()
    with serving(site_folder, "--web-only") as demo:
        guests = {each.url: play_now(page, each.url) for each in (site, demo)}
        for url, guest in guests.items():
            page.goto(f"{url}/caribbean-stud/")
            expect(page.get_by_text("Your guest account has $1,000.00")).to_be_visible()
            assert_accessible(page)
            page.get_by_role("button", name="Continue as guest").click()
            expect(page.locator("body")).to_have_attribute("data-player", guest)
            expect(page).to_have_url(f"{url}/caribbean-stud/")

    page.goto(f"{site.url}/")
    page.get_by_role("link", name="Not you?").click()
    page.get_by_role("button", name="Forget this guest").click()
    expect(page.get_by_text("This browser has forgotten that guest.")).to_be_visible()
    assert play_now(page, site.url) != guests[site.url]
    assert User.objects.count() == 2
