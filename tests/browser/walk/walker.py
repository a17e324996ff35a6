"""A narrow phone that keeps every text that it is shown. It finds nothing by its words."""

import json
import re
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import Resolver404, resolve

from tests.browser.conftest import SILENT_RECORDINGS
from tests.browser.games import FIRST_SEED_IS_ZEROS, KNOWN_CLIENT_SEED
from tests.browser.layout import settle
from tests.browser.other_browsers import Chromium
from tests.browser.walk.walks import page_name
from tests.support.expected import DEALING_KEY
from tests.support.players import find_salt
from tests.support.services import SMTPServer, eventually
from tests.support.site import serving

READER, FIND_OVERFLOW = (
    (Path(__file__).parent / name).read_text().strip().removesuffix(";")
    for name in ("reader.js", "overflow.js")
)
BLANK = "/accounts/inactive/"  # the lightest of the pages
SEND_A_FORM = """([action, fields]) => {
  const form = Object.assign(document.createElement("form"), { method: "post", action });
  const csrfmiddlewaretoken = document.cookie.match(/csrftoken=(\\w+)/)?.[1] ?? "";
  for (const [name, value] of Object.entries({ csrfmiddlewaretoken, ...fields }))
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  document.body.appendChild(form).submit();
}"""


@contextmanager
def serving_with_mail(database_url):
    own = {
        "CASINO_DEALING_KEY": DEALING_KEY,
        "CASINO_API_RATE": "off",
        "CASINO_GUESTS": "on",
        "DATABASE_URL": database_url,
    }
    with (
        SMTPServer() as smtp,
        serving(settings.CASINO_DATA_DIR, "--web-only", EMAIL_URL=smtp.url, **own) as site,
    ):
        site.mails = smtp.mails
        yield site


@contextmanager
def walking(browser, site, language, widths=(320,)):
    window = {"width": widths[0], "height": 560}
    with browser.new_context(base_url=site.url, locale=language, viewport=window) as context:
        context.add_init_script(SILENT_RECORDINGS)
        site.mails.clear()
        walker = Walker(context.new_page(), site, language, widths)
        try:
            yield walker
        except Exception as error:
            error.add_note(f"At {walker.page.url}:\n{walker.run('document.body.innerText')[:900]}")
            raise
        walker.look()
        walker.page.unroute_all(behavior="ignoreErrors")


class Walker(Chromium):
    def __init__(self, page, site, language, widths):
        super().__init__(page)
        self.page, self.site, self.language, self.widths = page, site, language, widths
        self.texts = {}  # each with where it was first seen
        self.faults = {}  # likewise: errors of scripts, and overflow
        self.pages = set()  # the name of each URL pattern that answered with a page
        self._fresh_salts = count(10**7, step=10**7)  # as a salt can be played only once
        page.expose_function("noteTexts", self.note)
        page.add_init_script(f"({READER})()")
        page.on("pageerror", lambda error: self.faults.setdefault(error.stack, page.url))
        page.on("response", self._note_the_page)
        self.become(None)

    def note(self, place, texts):
        for text in texts:
            self.texts.setdefault(text, place)

    def _note_the_page(self, response):
        if response.request.is_navigation_request() and response.status != 302:
            with suppress(Resolver404):
                match = resolve(urlsplit(response.url).path)
                self.pages.add(page_name(match.url_name, match.route))

    def become(self, player):
        """Be this player, or with None a new visitor."""
        self.page.context.clear_cookies()
        cookies = {"csrftoken": "a" * 32}
        if player:
            cookies["sessionid"] = player.client.cookies["sessionid"].value
        self.page.context.add_cookies(
            [
                {"name": name, "value": value, "url": self.site.url}
                for name, value in cookies.items()
            ]
        )
        return player

    def look(self):
        self.page.evaluate("readThePage()")
        for width in self.widths:
            if len(self.widths) > 1:
                self.resize(width, 560)
            for fault in self.page.evaluate(FIND_OVERFLOW):
                self.faults.setdefault(f"{urlsplit(self.page.url).path}: {fault}", f"{width} px")

    def go(self, *paths, status=200):
        for path in paths:
            assert self.page.goto(path).status == status, path
            was_turned_away = re.search(r"/(login|reauthenticate)/\?next=", self.page.url)
            assert not was_turned_away, path
            self.look()

    def send(self, path="", status=200, **fields):
        """Post a form, by default to the page in view, as if the browser checked no field."""
        with self.page.expect_navigation() as arrival:
            self.page.evaluate(SEND_A_FORM, [path or self.page.url, fields])
        assert arrival.value.status == status, (self.page.url, fields)
        self.look()

    def tap(self, *selectors):
        for selector in selectors:
            lit = self.page.locator(selector).and_(self.page.locator(":not([aria-disabled=true])"))
            lit.first.dispatch_event("click")

    def see(self, selector):
        self.page.locator(selector).first.wait_for(state="attached")
        self.look()

    def open_and_close(self, opener, until="dialog[open]"):
        self.tap(opener)
        self.see(until)
        self.run("document.querySelector('dialog[open]').close()")

    def set_options(self, **options):
        """Clear all else that the browser keeps too, as it would object to a planted salt."""
        if not self.page.url.startswith(self.site.url):
            self.page.goto(BLANK)
        options = {"speed": "instant", "askFirst": False} | options
        stored = {f"casino:option:{name}": json.dumps(value) for name, value in options.items()}
        self.page.evaluate(
            "(all) => { localStorage.clear(); Object.assign(localStorage, all) }", stored
        )

    def sit_down(self, player, game, cards=None, **options):
        """Open a game afresh. `cards` says which top ten cards its next hand must have."""
        self.page.goto(BLANK)
        self.set_options(**options)
        if cards:
            player.plant(game, find_salt(game, KNOWN_CLIENT_SEED, cards, next(self._fresh_salts)))
        self.go(f"/{game}/")
        self.run(f"(() => {FIRST_SEED_IS_ZEROS})()")
        settle(self)

    def read_mail(self, mails=1):
        """Read the next mails, and give the last."""
        for _ in range(mails):
            mail = eventually(lambda: self.site.mails, seconds=30).pop(0)
            self.note(f"mail to {mail['To']}", [mail["Subject"], *mail.get_content().split("\n\n")])
        return mail
