"""How smoothly a hand ends on a slow phone: its frames, from the decision to the last coin."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import quantiles

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.first_load import CPU_SLOWED, WINDOW
from benchmarks.harness import Results, Site, throwaway_site
from tests.support.chromium import QUIET_FLAGS, find_chromium
from tests.support.expected import DEALING_KEY
from tests.support.motion import UNTIL_THE_HAND_RESTS
from tests.support.site import serving

TARGET_MS = 34
# With the tests' dealing key and this client seed, each salt always deals the same hand.
CLIENT_SEED_IS_ZEROS = "crypto.getRandomValues = (bytes) => bytes;"
ORDINARY_SALTS = (1, 3, 5, 17, 18, 26)  # half of them pay, at Stud and on one line
ROYAL_SALTS = {"double-joker": 1532357, "caribbean-stud": 3440304}  # the dealer qualifies
PLANT = """
import django; django.setup()
from accounts.models import User
from games import play
from games.engine import GAMES, commit, derive_server_seed
for name, number in {salts!r}.items():
    seat = play.get_or_create_seat(User.objects.get(username=name).pk, GAMES[{game!r}])
    seat.salt = number.to_bytes(32)
    seat.commitment = commit(derive_server_seed(bytes.fromhex({key!r}), seat.salt))
    seat.save()
print("null")
"""
NOTE_FRAMES_AFTER_A_PRESS = """(button) => {
  window.frameTimes = [];
  const note = (time) => {
    frameTimes.push(time);
    requestAnimationFrame(note);
  };
  button.addEventListener("pointerdown", (event) => note(event.timeStamp), { once: true });
}"""


@dataclass(frozen=True)
class Scene:
    name: str
    game: str
    to_bet: tuple[str, ...]
    to_decide: str


SCENES = (
    Scene("Stud", "caribbean-stud", (".chip-button",), "#raise"),
    Scene("Double Joker, 1 line", "double-joker", ("#bet-max",), "#deal"),
    Scene("Double Joker, 10 lines", "double-joker", ("#line-count",) * 3 + ("#bet-max",), "#deal"),
)


def seat_players(site: Site, scene: Scene, salts: list[int]) -> list[str]:
    """Give the session of a new player for each salt, whose first hand is dealt from it."""
    names = {f"player-{salt}": salt for salt in salts}
    sessions = site.sessions(*names)
    site.python("-c", PLANT.format(salts=names, game=scene.game, key=DEALING_KEY))
    return sessions


def deal(page: Page, scene: Scene, cards_held: int) -> None:
    for button in (*scene.to_bet, "#deal"):
        page.locator("body[data-busy=false]").wait_for()
        page.locator(button).first.click()
    page.locator("body[data-busy=false]").wait_for()
    for hold in page.locator(".hold").all()[:cards_held]:
        hold.click()
    page.wait_for_timeout(1000)  # as a player thinks, and the deal's own motion ends


def frame_gaps(
    browser: Browser, url: str, session: str, scene: Scene, is_royal: bool = False
) -> list[float]:
    """Play a hand, and give the milliseconds between its frames from the decision on."""
    with browser.new_context(
        viewport=WINDOW, is_mobile=True, has_touch=True, device_scale_factor=2
    ) as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        page = context.new_page()
        page.add_init_script(CLIENT_SEED_IS_ZEROS)
        page.goto(f"{url}/{scene.game}/")
        deal(page, scene, cards_held=5 if is_royal else 2)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})
        page.locator(scene.to_decide).evaluate(NOTE_FRAMES_AFTER_A_PRESS)
        page.locator(scene.to_decide).click()
        rested = page.evaluate(UNTIL_THE_HAND_RESTS)
        (hand,) = context.request.get(f"{url}/api/v1/hands/").json()["results"]
        if is_royal and "royal" not in hand["category"]:
            raise RuntimeError(f"The salt no longer deals a royal at {scene.game}.")
        return [
            end - start for start, end in pairwise(page.evaluate("frameTimes")) if start < rested
        ]


def report(results: Results, name: str, gaps: list[float]) -> None:
    share = sum(gap < TARGET_MS for gap in gaps) / len(gaps)
    measured = f"{share:.1%} of {len(gaps)} in time; slowest {max(gaps):.0f} ms"
    results.add(
        f"{name}: p95", measured, quantiles(gaps, n=20, method="inclusive")[-1], TARGET_MS, "ms"
    )


def measure(results: Results, browser: Browser, scene: Scene) -> None:
    """Use a new site for each scene, as a site deals from a salt only once."""
    with throwaway_site() as site:
        site.settings["CASINO_DEALING_KEY"] = DEALING_KEY
        with serving(site.folder, "--web-only", **site.settings) as server:
            royal, *others = seat_players(site, scene, [ROYAL_SALTS[scene.game], *ORDINARY_SALTS])
            gaps = [gap for each in others for gap in frame_gaps(browser, server.url, each, scene)]
            report(results, f"{scene.name}, ordinary hands", gaps)
            gaps = frame_gaps(browser, server.url, royal, scene, is_royal=True)
            report(results, f"{scene.name}, a royal", gaps)


def main() -> None:
    results = Results()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_FLAGS)
        for scene in SCENES:
            measure(results, browser, scene)
    results.finish()


if __name__ == "__main__":
    main()
