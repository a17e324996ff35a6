"""From opening a game to a lit Bet button: an empty cache, a slow network and a slow phone."""

from itertools import product
from statistics import median

from playwright.sync_api import Browser, ViewportSize, sync_playwright

from benchmarks.harness import Results, throwaway_site
from tests.support.chromium import QUIET_FLAGS, find_chromium
from tests.support.site import serving

BET_BUTTONS = {"double-joker": "#bet-one", "caribbean-stud": ".chip-button"}
LANGUAGES = ("en", "es", "de")
NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 94_000,
}
WINDOW: ViewportSize = {"width": 360, "height": 560}
CPU_SLOWED, VISITS = 4, 5
WATCH = """
window.shifted = 0;
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) window.shifted += entry.value;
}).observe({ type: "layout-shift", buffered: true });
"""
IS_LIT = """(selector) => {
  const button = document.querySelector(selector);
  const isReady = document.body?.dataset.busy === "false";
  return isReady && button.ariaDisabled !== "true" && !button.disabled && performance.now();
}"""


def visit(
    browser: Browser, url: str, session: str, button: str, language: str
) -> tuple[float, float]:
    """Give the seconds until the button is lit, and the cumulative layout shift."""
    with browser.new_context(viewport=WINDOW, is_mobile=True, locale=language) as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": url.rsplit("/", 2)[0]}])
        page = context.new_page()
        page.add_init_script(WATCH)
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})
        page.goto(url, wait_until="commit")
        milliseconds = page.wait_for_function(IS_LIT, arg=button).json_value()
        page.wait_for_load_state("networkidle")
        return milliseconds / 1000, page.evaluate("window.shifted")


def main() -> None:
    results = Results()
    with (
        throwaway_site() as site,
        serving(site.folder, "--web-only", **site.settings) as server,
        sync_playwright() as playwright,
    ):
        (session,) = site.sessions("player")
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_FLAGS)
        for language, (game, button) in product(LANGUAGES, BET_BUTTONS.items()):
            url = f"{server.url}/{game}/"
            seconds, shifts = zip(
                *(visit(browser, url, session, button, language) for _ in range(VISITS)),
                strict=True,
            )
            results.add(f"{game}, {language}: until a bet can be made", "", median(seconds), 2, "s")
            results.add(f"{game}, {language}: layout shift", "", 100 * max(shifts), 0, "%")
    results.finish()


if __name__ == "__main__":
    main()
