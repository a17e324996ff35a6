import pytest
from playwright.sync_api import expect

from tests.support.expected import DEALING_KEY
from tests.support.services import free_port
from tests.support.source_copy import SourceCopy

expect.set_options(timeout=15_000)


@pytest.fixture
def source(site_folder, tmp_path):
    """Its site keeps one address, so that a browser keeps its notes over an upgrade."""
    settings = {"CASINO_DEALING_KEY": DEALING_KEY, "CASINO_PORT": str(free_port())}
    return SourceCopy(tmp_path / "source", site_folder, **settings)


@pytest.fixture
def open_page(browser, source):
    """Opens pages on that site in fresh browsers, and fails the test on any script error."""
    contexts, errors = [], []

    def open_page():
        url = f"http://127.0.0.1:{source.settings['CASINO_PORT']}"
        contexts.append(browser.new_context(base_url=url))
        contexts[-1].on("weberror", lambda error: errors.append(error.error.stack))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
