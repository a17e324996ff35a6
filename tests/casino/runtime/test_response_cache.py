from types import SimpleNamespace

from django.http import HttpResponse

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
    assert own.json() | {"now": ""} == client.get(path).json() | {"now": ""}
