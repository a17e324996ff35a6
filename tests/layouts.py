"""`make layouts`: every game, on one and ten lines, in and out of a tournament, in every window.

It does that in each language, and then walks every page on a narrow phone.
"""

import pytest
from django.conf import settings

from games.engine import GAMES
from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import open_page, site  # noqa: F401
from tests.browser.layout import EVERY_WINDOW, Case, faults, phone, states  # noqa: F401
from tests.browser.other_browsers import Chromium
from tests.browser.walk import WALKS
from tests.browser.walk.walker import serving_with_mail, walking
from tests.support.players import MACHINE, STUD

CASES = [
    Case(slug, lines, is_in_a_tournament)
    for slug, rules in GAMES.items()
    for lines in ([1, 10] if rules.kind == "draw-poker" else [1])
    for is_in_a_tournament in (False, True)
] + [Case("double-joker", 3), Case("double-joker", 5), Case(STUD, is_shared=True)]
LANGUAGES = [code for code, _ in settings.LANGUAGES]


@pytest.mark.parametrize(
    "case", [case._replace(language=code) for code in LANGUAGES for case in CASES], ids=str
)
def test_sizes_hold_and_nothing_overlaps_is_cut_or_scrolls(phone, site, case):  # noqa: F811
    found = faults(phone, site, case, EVERY_WINDOW)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("case", [case for case in CASES if case.game in (MACHINE, STUD)], ids=str)
def test_every_state_is_accessible(open_page, site, case):  # noqa: F811
    page = open_page()
    browser = Chromium(page)
    for _ in states(browser, site, case):
        for window in [(360, 560), (568, 260), (1366, 650)]:
            browser.resize(*window)
            assert_accessible(page)


@pytest.fixture(scope="module")
def site_with_mail(browser, database_url):
    with serving_with_mail(database_url) as site:  # noqa: F811
        yield site


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("walk", WALKS, ids=lambda walk: walk.__name__)
def test_no_page_scrolls_sideways_or_cuts_a_word(
    browser, site_with_mail, committed_db, walk, language
):
    with walking(browser, site_with_mail, language, widths=(320, 360)) as walker:
        walk(walker)
    assert walker.faults == {}
