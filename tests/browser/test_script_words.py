"""The scripts' words and numbers, on a bare page that has only a language's catalogue."""

import re
import shutil
import subprocess

import pytest
from django.utils import translation

from core import money, numbers, script_catalogue
from tests.support.site import ROOT

ORIGIN = "http://127.0.0.1"
CENTS = [0, 1, 25, 99, 1_00, 1_25, 999_99, 1_000_00, 1_250_50, 9_999_99, 10_000_00, 1_234_567_89]
FIGURES = [0, 7, 999, 1_000, 1_234.56, 9_999, 10_000, 1_234_567, -3, -1_000, -0.26]
SHARES = [0, 0.0004, 0.052243, 0.995439, 1, 10.3916, -0.0123]
UP_TO_A_MESSAGE = re.compile(
    r'(?<!function )(?<![.\w])(?:pgettext\(\s*"[^"]*",|[np]?gettext\()\s*(?://.*\s*)?'
)


@pytest.fixture
def open_in(browser, client):
    """Open the page in a language. A `catalogue` adds to its messages, or overrides them."""
    with browser.new_context() as context:
        page = context.new_page()

        def open_in(language, catalogue=None):
            html = f'<html lang="{language}">'
            page.route(
                f"{ORIGIN}/", lambda route: route.fulfill(content_type="text/html", body=html)
            )
            page.route(
                f"{ORIGIN}/js/**",
                lambda route: route.fulfill(
                    path=f"{ROOT}/static{route.request.url[len(ORIGIN) :]}"
                ),
            )
            page.goto(ORIGIN)
            if language != "en":
                served = client.get(script_catalogue.address(language))
                page.add_script_tag(content=served.text)
                page.evaluate("(more) => void Object.assign(django.catalog, more)", catalogue)
            return page

        yield open_in


def call(page, module, name, arguments):
    script = """async ([module, name, all]) => {
      const exports = await import(`/js/${module}.js`);
      return all.map((each) => exports[name](...each));
    }"""
    return page.evaluate(script, [module, name, arguments])


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "es", "de"])
def test_the_browser_writes_amounts_and_numbers_as_the_server_does(db, open_in, language):
    page = open_in(language)
    amounts = [[sign * cents] for cents in CENTS for sign in (1, -1)]
    figures = [[figure, decimals] for figure in FIGURES for decimals in (0, 1, 4)]
    shares = [[share, decimals] for share in SHARES for decimals in (0, 2, 4)]
    with translation.override(language):
        for module, name, write, cases in [
            ("money", "dollars", money.dollars, amounts),
            ("money", "briefDollars", money.brief_dollars, amounts),
            ("i18n", "number", numbers.number, figures),
            ("i18n", "percent", numbers.percent, shares),
        ]:
            assert call(page, module, name, cases) == [write(*case) for case in cases]


@pytest.mark.slow
def test_a_sentence_holds_an_element_where_its_translation_puts_it(db, open_in):
    page = open_in("de", {"%(name)s sent %(link)s.": "%(link)s kam von %(name)s."})
    script = """async () => {
      const { gettext } = await import("/js/i18n.js");
      const values = { name: "<b>%(link)s", link: document.createElement("a") };
      document.body.append(gettext("%(name)s sent %(link)s.", values));
      return document.body.innerHTML;
    }"""
    assert page.evaluate(script) == "<a></a> kam von &lt;b&gt;%(link)s."


@pytest.mark.slow
def test_a_translation_that_loses_the_amount_hides_no_wrong_payout(db, open_in):
    page = open_in("de", {"money\x04$%(dollars)s": "Geld"})
    payouts = [["payout_cents", 250, found] for found in (250, 249, "250")]
    faults = call(page, "checker/differences", "differ", payouts)
    assert [len(each) for each in faults] == [0, 1, 1]


@pytest.mark.skipif(not shutil.which("xgettext"), reason="gettext is not installed.")
def test_xgettext_finds_every_message():
    """It misses a message that is not a plain string, and may misread newer syntax."""
    scripts = sorted((ROOT / "static/js").rglob("*.js"))
    options = ["--from-code=UTF-8", "--keyword=pgettext:1c,2", "--output=-"]
    extracted = subprocess.check_output(["xgettext", *options, *scripts], text=True)
    missed = []
    for path in scripts:
        source = re.sub(r"(?s)/\*.*?\*/", lambda it: "\n" * it[0].count("\n"), path.read_text())
        for found in UP_TO_A_MESSAGE.finditer(source):
            line = source.count("\n", 0, found.end()) + 1
            if not re.search(rf"{re.escape(str(path))}:{line}\b", extracted):
                missed.append(f"{path.name}:{line}")
    assert missed == []
