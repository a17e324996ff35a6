import re

import pytest

from games.models import Hand
from tests.browser.other_browsers import firefox, webkit
from tests.support.services import eventually
from tests.support.site import ROOT

FIRST_HANDS = {
    "double-joker": ["#bet-max", "#deal", ".hold", "#deal"],
    "caribbean-stud": [".chip-button", "#deal", "#raise"],
}
# What Safari 16.0 cannot read, by the name of the feature.
TOO_NEW = {
    "*.css": {
        "nested rules": r"&|^[^@\s}][^{}@]*\{[^{}]*\{",
        "ranges in queries": r"@(media|container)[^{]*[<>]",
        "newer colours": r"light-dark\(|color-mix\(|\(from ",
    },
    "*.js": {
        "newer functions": r"\.(groupBy|withResolvers|fromAsync|checkVisibility)\(|Signal\.any",
        "lookbehind": r"\(\?<[=!]",
        "static blocks": r"\bstatic \{",
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_guest_plays_and_verifies_each_game(site, committed_db, tmp_path, start):
    with start(tmp_path) as browser:
        browser.visit(f"{site.url}/double-joker/")
        link = "getComputedStyle(document.querySelector('.masthead nav a')).color"
        assert browser.run(link) == "rgb(241, 239, 232)"
        browser.press("main button.primary")
        eventually(lambda: browser.text_of("#credit") == "$1,000.00")
        for game, presses in FIRST_HANDS.items():
            browser.visit(f"{site.url}/{game}/")
            for button in presses:
                browser.press(button)
            eventually(lambda: browser.text_of("#mark") == "✓ Verified")
            assert browser.text_of("#alarm") == ""
    assert sorted(Hand.objects.filter(state="settled").values_list("game", flat=True)) == sorted(
        FIRST_HANDS
    )


@pytest.mark.parametrize("kind", TOO_NEW)
def test_nothing_is_too_new_for_safari_16(kind):
    found = [
        (path.name, feature)
        for path in (ROOT / "static").rglob(kind)
        for feature, pattern in TOO_NEW[kind].items()
        if re.search(pattern, re.sub(r"(?s)/\*.*?\*/", "", path.read_text()), re.MULTILINE)
    ]
    assert found == []
