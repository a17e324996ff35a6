"""Every error page, brought about by its own cause."""

import pytest
from django.db import OperationalError, connection
from django.test import Client

from tests.support.players import Player
from tests.support.site import ROOT


def raising(error):
    def cause(client, settings):
        def fail(*_):
            raise error

        with connection.execute_wrapper(fail):
            return client.get("/")

    return cause


def too_often(client, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"guest": "1/m/ip"}
    return [Client().post("/guest/") for _ in range(2)][-1]


CAUSES = [
    ("400", "CASINO_URL", lambda client, *_: client.get("/", headers={"host": "other.test"})),
    ("400", "CASINO_URL", lambda client, *_: client.get("/nowhere", headers={"host": "a b"})),
    ("400", "made no sense", lambda client, *_: client.get(f"/guest/?{'a=1&' * 1001}")),
    (
        "403",
        "Your role does not",
        lambda *_: Player("helper", "support").client.get("/admin/site/"),
    ),
    ("403_csrf", "gone stale", lambda *_: Client(enforce_csrf_checks=True).post("/guest/")),
    ("404", "No such page", lambda client, *_: client.get("/nowhere/")),
    ("413", "too much to send", lambda client, *_: client.post("/guest/", {"name": "x" * 66_000})),
    ("429", "Try again in 1 minute", too_often),
    ("500", "wrong on our side", raising(ZeroDivisionError())),
    ("503", "Back in a moment", raising(OperationalError())),
]


@pytest.mark.parametrize(("name", "words", "cause"), CAUSES)
def test_each_cause_gets_its_page(player, settings, name, words, cause):
    player.client.raise_request_exception = False
    answer = cause(player.client, settings)
    assert (answer.status_code, words in answer.text) == (int(name[:3]), True)
    assert f"{name}.html" in [template.name for template in answer.templates]


def test_every_error_page_has_a_cause_here():
    pages = {each.stem for each in (ROOT / "templates").glob("[45]*.html")}
    assert pages == {page for page, *_ in CAUSES}
