from types import SimpleNamespace

from django.http import HttpResponse

from accounts import cookies, languages
from casino.runtime import asgi_handler
from core.http import SHARED_FOR_A_SECOND
from games.tournaments import board
from tests.support.tournaments import Hosted

ASKED = {"method": "GET", "path": "/standings/", "headers": [(b"host", b"club")]}


def answer(cache_control=SHARED_FOR_A_SECOND):
    return HttpResponse(headers={"Cache-Control": cache_control})


def test_an_answer_is_shared_for_a_second_and_then_one_asker_renews_it(monkeypatch):
    def at(seconds, **changes):
        monkeypatch.setattr(asgi_handler, "time", SimpleNamespace(monotonic=lambda: seconds))
        return shared.find(ASKED | changes)

    shared, first = asgi_handler.ResponseCache(), answer()
    shared.keep(ASKED, first, asked_at=10)
    assert [at(10.9), at(10.9, method="POST"), at(10.9, path="/other/")] == [first, None, None]
    assert [at(11.1), at(11.2)] == [None, first]
    assert [at(60), at(60)] == [None, None]


def test_each_language_has_its_own_answer():
    def asked(*headers):
        return ASKED | {"headers": [*ASKED["headers"], *headers]}

    shared, english, german = asgi_handler.ResponseCache(), answer(), answer()
    english["Content-Language"], german["Content-Language"] = "en", "de"
    browser = b"accept-language", b"de-AT,de;q=0.9"
    choice = b"cookie", f"{cookies.cookie_name(languages.COOKIE)}=en".encode()
    shared.keep(asked(browser), german, asked_at=float("inf"))
    assert shared.find(ASKED) is shared.begun_since(ASKED, 0) is None
    shared.keep(ASKED, english, asked_at=float("inf"))
    assert [shared.find(asked(browser)), shared.find(asked(browser, choice))] == [german, english]


def test_nothing_private_is_kept():
    shared, with_a_cookie = asgi_handler.ResponseCache(), answer()
    with_a_cookie.set_cookie("sessionid", "secret")
    for response in (with_a_cookie, answer("no-store")):
        shared.keep(ASKED, response, asked_at=float("inf"))
        assert shared.find(ASKED) is None


def test_only_a_crowds_standings_may_be_shared_and_they_are_the_same_for_all(client, operator):
    night = Hosted(operator)
    path = f"/api/v1/tournaments/{night.code}/"
    assert client.get(path)["Cache-Control"] == "no-store"
    own = night.entrants(board.CROWD)[0].client.get(path)
    assert (own["Cache-Control"], bool(own.cookies)) == (SHARED_FOR_A_SECOND, False)
    assert {"Accept-Language", "Cookie"} <= {*own["Vary"].split(", ")}
    assert own.json() | {"now": ""} == client.get(path).json() | {"now": ""}
