"""Plays a game through each state of a hand, and measures it in every window that we promise."""

import json
from pathlib import Path
from typing import NamedTuple

import pytest

from games.engine.caribbean_stud import strength
from tests.browser.games import FIRST_SEED_IS_ZEROS, KNOWN_CLIENT_SEED, NO_LONG_TIMERS, dealt
from tests.browser.long_messages import LONG_NAME, long_messages
from tests.browser.other_browsers import chromium, webkit
from tests.support.players import FOUR_DEUCES_WITH_ACE, MACHINE, STUD, Player, find_salt
from tests.support.services import eventually
from tests.support.side_bets import SALTS
from tests.support.tables import Friends, plant
from tests.support.tournaments import Hosted

FIND_FAULTS = (Path(__file__).parent / "layout.js").read_text().strip().removesuffix(";")

# The least width of a card, by window.
PHONES = {
    (390, 664): 56,
    (375, 553): 56,
    (360, 560): 56,
    (320, 504): 48,
    (844, 340): 40,
    (640, 280): 40,
    (568, 260): 40,
}
TIGHTEST = {window: PHONES[window] for window in [(375, 553), (320, 504), (568, 260)]}
EVERY_WINDOW = PHONES | {
    (390, 720): 56,
    (360, 512): 48,
    (360, 640): 56,
    (640, 360): 40,
    (768, 1024): 100,
    (1024, 600): 56,
    (1366, 650): 70,
    (1920, 1000): 120,
}

# With a client seed of zeros, these deal the row that has the longest name.
WINNING_SALTS = {
    "double-joker": 9177,
    "jacks-or-better": 92,
    "bonus-poker": 3,
    "double-double-bonus": 842789,
    "deuces-wild": 9,
    "bonus-deuces": FOUR_DEUCES_WITH_ACE,
    "joker-poker": 18,
    STUD: SALTS["royal_flush"][0],
}


class Case(NamedTuple):
    game: str
    lines: int = 1
    is_in_a_tournament: bool = False
    language: str = "en"
    is_shared: bool = False

    @property
    def parts(self):
        """How many of each part must be drawn, in every state."""
        common = {"#headline": 1, "#credit": 1, ".key.go": 1, ".tool": 2}
        common["#tournament"] = int(self.is_in_a_tournament)
        if self.game == STUD:
            common[".company .opener"] = 2 if self.is_shared else int(not self.is_in_a_tournament)
            if self.is_shared:
                del common[".key.go"]  # which gives way while an ante is up
                common[".seats li"] = 5
            return common | {
                ".spot .face": 10,
                ".circle": 3,
                ".chip-button": 4,
                ".table > .opener": 1,
            }
        if (self.game, self.lines) == (MACHINE, 1):
            common["#pay-table td"] = 50
        return common | {".spot .face": 5, ".console button": 10, ".lines li": self.lines - 1}

    def __str__(self):
        where = "-tournament" * self.is_in_a_tournament + "-shared" * self.is_shared
        return f"{self.game}-{self.lines}{where}-{self.language}"


@pytest.fixture(params=["chromium", "webkit"])
def phone(request, playwright, committed_db, tmp_path):
    with chromium(playwright) if request.param == "chromium" else webkit(tmp_path) as browser:
        yield browser


def faults(browser, site, case, windows):
    """List what is wrong with the layout, with the state and the window of each fault."""
    found, parts = [], json.dumps(case.parts)
    messages = json.dumps(long_messages(case.language))
    for state in states(browser, site, case):
        assert browser.run("document.documentElement.lang") == case.language
        for window, least_card in windows.items():
            browser.resize(*window)
            # At a shared table the dealer's cards give way. test_friends.py measures the player's.
            least = 0 if case.is_shared else least_card
            wrong = browser.run(f"({FIND_FAULTS})({least}, {parts}, {messages})")
            found += [f"{state} at {window}: {fault}" for fault in wrong]
    return found


def states(browser, site, case):
    """Sit a new player down, and stop at each state of their first hands to give its name."""
    player = Player(f"at-{case}", language=case.language)
    if case.is_in_a_tournament:
        bet = {"unit": "$100"} if case.game == STUD else {"unit": "$5", "lines": case.lines}
        host = Player(f"host-of-{case}", "manager")
        night = Hosted(host, name=LONG_NAME, game=case.game, **bet)
        night.enter(player)
    browser.sign_in(site.url, player)

    def open_afresh(path):
        """As a browser would object to a commitment that changed."""
        browser.visit(f"{site.url}/fairness/")
        browser.run("localStorage.clear()")
        for name, value in {"speed": '"instant"', "coach": '"show"', "askFirst": "false"}.items():
            browser.run(f"localStorage.setItem('casino:option:{name}', '{value}')")
        browser.visit(f"{site.url}{path}")
        browser.run(f"(() => {FIRST_SEED_IS_ZEROS})()")
        browser.run(f"({NO_LONG_TIMERS})()")
        settle(browser)

    def sit_down(salt):
        player.plant(case.game, salt)
        open_afresh(f"/{case.game}/")

    if case.is_shared:
        yield from with_friends(browser, player, open_afresh)
        return
    sit_down(WINNING_SALTS[case.game].to_bytes(32))
    yield from (at_the_table if case.game == STUD else at_a_machine)(browser, case, sit_down)


def at_a_machine(browser, case, sit_down):
    if not case.is_in_a_tournament:
        press(browser, *["#line-count"] * [1, 3, 5, 10].index(case.lines))
    yield "a first visit"
    if not case.is_in_a_tournament:
        press(browser, *["#coin-up"] * 3, "#bet-max")
        yield "coins in"
    press(browser, "#deal", *[f".place:nth-child({place}) .hold" for place in range(1, 6)])
    wait_for_the_coach(browser, case)
    yield "a hand held"
    press(browser, "#deal")
    yield "a win"
    sit_down(find_salt(case.game, KNOWN_CLIENT_SEED, dealt("nothing", case.game)))
    press(browser, *["#repeat"] * (not case.is_in_a_tournament), "#deal")
    wait_for_the_coach(browser, case)
    yield "a poor deal"
    press(browser, "#deal")
    yield "five new cards"


def at_the_table(browser, case, sit_down):
    yield "a first visit"
    press(browser, *[".chip-button:last-child"] * (not case.is_in_a_tournament), "#side-bet")
    yield "chips down"
    press(browser, "#deal")
    yield "a jackpot dealt"
    press(browser, "#raise")
    yield "a dealer who does not qualify"
    for cards, decision, state in [
        (wins_by_the_second_pair, "#raise", "a close win"),
        (lambda top: strength(top[:5]).category == "high_card", "#fold", "a fold"),
    ]:
        sit_down(find_salt(STUD, KNOWN_CLIENT_SEED, cards))
        press(browser, "#side-bet" if case.is_in_a_tournament else "#repeat", "#deal")
        wait_for_the_coach(browser, case)
        if decision == "#raise":
            yield "a decision to make"
        press(browser, decision)
        yield state


def with_friends(browser, player, open_afresh):
    friends = Friends([player, *(Player(f"beside-{player.user}-{seat}") for seat in range(5))])
    _, *others, last = friends.players
    seeds = [KNOWN_CLIENT_SEED, *map(friends.seed_of, friends.players[1:])]
    plant(friends.code, seeds, lambda deal: strength(deal.hands[0]).category == "two_pairs")
    open_afresh(f"/table/{friends.code}/")
    yield "a full table"
    for other in others:
        friends.ante(other, ante_cents=100_00)
    press(browser, ".chip-button:last-child", "#deal")
    yield "waiting for an ante"
    friends.ante(last)
    for other in friends.players[1:]:
        friends.send_seed(other)
    eventually(lambda: browser.run("document.querySelector('#fold').offsetParent !== null"))
    settle(browser)
    yield "a decision to make"
    friends.decide(last, "fold")
    for other in others[2:]:
        friends.decide(other)
    press(browser, "#raise")
    yield "waiting for two decisions"
    for other in others[:2]:
        friends.decide(other)
    eventually(lambda: browser.run("!document.querySelector('#mark').hidden"))
    settle(browser)
    yield "a showdown"


def wins_by_the_second_pair(top):
    """Such a hand has the longest names, and the longest reason."""
    mine, dealers = strength(top[:5]), strength(top[5:])
    have_two_pairs = mine.category == dealers.category == "two_pairs"
    return have_two_pairs and mine.ranks[0] == dealers.ranks[0] and mine.ranks[1] > dealers.ranks[1]


def press(browser, *selectors):
    for selector in selectors:
        button = f"document.querySelector({selector!r})"
        eventually(lambda: browser.run(f"{button}.getAttribute('aria-disabled') !== 'true'"))  # noqa: B023
        browser.run(f"{button}.click()")
        settle(browser)


def settle(browser):
    eventually(lambda: browser.run("document.body.dataset.busy === 'false'"))


def wait_for_the_coach(browser, case):
    if not case.is_in_a_tournament:
        eventually(lambda: browser.text_of("#hint"))
