"""Nothing that a player reads is left in English, and longer words fit a narrow phone."""

import shutil

import pytest
from django.conf import settings
from django.db import OperationalError
from django.test import Client
from django.urls import get_resolver
from django.utils.html import strip_tags

from tests.browser.walk import WALKS, made_up_language
from tests.browser.walk.untranslated import english_in
from tests.browser.walk.walker import serving_with_mail, walking
from tests.browser.walk.walks import page_name
from tests.casino.test_error_pages import raising

NOT_WALKED = {
    "for programs and their authors": {"schema", "api_docs", "healthz"},
    "for operators": {"setup"},
    "files": {
        *("favicon.ico", "logo", "manifest", "script_catalogue", "shared_preview"),
        *("hands_csv", "hands_json", "statement_csv", "personal_data"),
        "mfa_download_recovery_codes",
    },
    "forms that lead to another page": {
        *("ask", "share", "refill", "stop_naming", "forget_guest", "remove_machine"),
        "game-own-card",
    },
    "allauth's, which this site replaces or never leads to": {
        *("account_email", "account_set_password", "account_confirm_login_code"),
        *("account_request_reauthentication_code", "account_confirm_reauthentication_code"),
    },
}


@pytest.fixture(scope="module")
def site(browser, database_url):
    made_up_language.write_catalogues(folder := settings.CASINO_DATA_DIR / "locale")
    try:
        with serving_with_mail(database_url) as site:
            yield site
    finally:
        shutil.rmtree(folder)


@pytest.mark.slow
@pytest.mark.parametrize("walk", WALKS, ids=lambda walk: walk.__name__)
def test_every_text_is_translated_and_fits(browser, site, committed_db, walk):
    with walking(browser, site, made_up_language.CODE) as walker:
        walk(walker)
    wrong = [
        f"{place}: {english} in {text.strip()[:200]!r}"
        for text, place in walker.texts.items()
        if (english := english_in(text))
    ]
    wrong += [f"{fault} ({place})" for fault, place in walker.faults.items()]
    wrong += [f"{page} was not reached" for page in WALKS[walk] - walker.pages]
    assert not wrong, "\n".join(wrong)


@pytest.mark.slow
def test_the_walker_notices_hidden_passing_styled_and_overflowing_text(browser, site, committed_db):
    with walking(browser, site, made_up_language.CODE) as walker:
        walker.go("/about/")
        walker.page.evaluate("""async () => {
          const main = document.querySelector("main");
          main.innerHTML = '<dialog title="titled">hidden</dialog><p class="when">passing</p>';
          await null;
          main.lastChild.textContent = "ŵ".repeat(99);
          document.styleSheets[0].insertRule('main::after { content: "styled" }');
        }""")
    found = {word for text in walker.texts for word in english_in(text)}
    assert found == {"titled", "hidden", "passing", "styled"}
    assert "/about/: the page scrolls" in walker.faults


@pytest.mark.parametrize("error", [ZeroDivisionError(), OperationalError()], ids=repr)
def test_the_pages_for_a_fault_and_an_outage_are_translated(db, settings, tmp_path, error):
    made_up_language.write_catalogues(tmp_path)
    settings.LOCALE_PATHS, settings.LANGUAGES = [tmp_path], [(made_up_language.CODE, "")]
    headers = {"Accept-Language": made_up_language.CODE}
    answer = raising(error)(Client(raise_request_exception=False, headers=headers), settings)
    assert answer.status_code >= 500
    assert english_in(strip_tags(answer.text)) == []


def patterns(resolver, prefix=""):
    for each in resolver.url_patterns:
        route = prefix + str(each.pattern)
        if hasattr(each, "url_patterns"):
            yield from patterns(each, route)
        elif not route.startswith(("admin/", "api/v1/")):
            yield page_name(each.name, route)


def test_every_players_address_is_walked_or_listed_as_no_page():
    assert set(patterns(get_resolver())) == set().union(*WALKS.values(), *NOT_WALKED.values())


def test_a_made_up_message_is_a_third_longer_and_keeps_its_values_tags_and_dates():
    assert made_up_language.translate("Hold cards") == "Ĥóĺĺð ççáŕŕðšš"
    assert (
        made_up_language.translate('<a href="%(url)s">I</a> bet') == '<a href="%(url)s">I</a> ƀééţţ'
    )
    assert made_up_language.translate("j F Y, H:i") == "j F Y, H:i"


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("Ĥóóĺðð 9/6 Jacks or Better, £1.250,50 · 02.01.2027, 99,5‰, K♠", []),
        ("Ĥóóĺðð or better", ["or", "better"]),
        ("$5 50%", ["$", "%"]),
        ("£1,250.50 99.5‰ 0.125", ["1,250.5", "9.5", "0.1"]),
    ],
)
def test_english_words_and_numbers_are_found(text, english):
    assert english_in(text) == english
