import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser.games import Machine, Table
from tests.support.expected import DEALING_KEY
from tests.support.players import Player
from tests.support.site import serving

expect.set_options(timeout=15_000)

# Every sound is still put together and played. Only test_sounds.py needs its samples worked out.
SILENT_RECORDINGS = """OfflineAudioContext.prototype.startRendering = async function () {
  return new AudioBuffer({ length: this.length, sampleRate: this.sampleRate });
};"""


def close(context):
    """A route's handler may still be at work, and its failure would be blamed on the next test."""
    for page in context.pages:
        page.unroute_all(behavior="ignoreErrors")
    context.close()


@pytest.fixture(scope="session")
def site(browser, database_url):
    """The real server, on the tests' own database and keys."""
    with serving(
        settings.CASINO_DATA_DIR,
        "--web-only",
        CASINO_DEALING_KEY=DEALING_KEY,
        CASINO_API_RATE="off",
        DATABASE_URL=database_url,
    ) as site:
        yield site


@pytest.fixture
def open_page(site, browser, committed_db, pixel_ratio):
    """Opens pages in fresh browsers, and fails the test on any script error or CSP violation."""
    contexts, errors = [], []

    def note(message):
        # Chromium logs every refused or dropped request, which some tests cause on purpose.
        is_provoked = "/api/v1/" in message.location["url"] or "404" in message.location["url"]
        if message.type == "error" and not (is_provoked and "Failed to load" in message.text):
            errors.append(message.text)

    def open_page(player=None, **options):
        context = browser.new_context(base_url=site.url, device_scale_factor=pixel_ratio, **options)
        context.add_init_script(SILENT_RECORDINGS)
        context.on("console", note)
        context.on("weberror", lambda error: errors.append(error.error.stack))
        if player:
            session = player.client.cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        close(context)
    assert errors == []


@pytest.fixture
def player(site, committed_db):
    return Player()


@pytest.fixture
def machine(open_page, player):
    return Machine(open_page(player), player)


@pytest.fixture
def table(open_page, player):
    return Table(open_page(player), player)
