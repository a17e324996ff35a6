"""Which requests get a thread first. The handler is real, and its views wait to be let go."""

import asyncio
import threading
import time
from collections import Counter

import pytest
from django.http import HttpResponse
from django.urls import path

from casino.runtime import lanes
from casino.runtime.asgi_handler import Handler
from core.http import SHARED_FOR_A_SECOND
from tests.support.services import run_async

BET = "/api/v1/games/double-joker/hands/"


class HeldViews:
    """Addresses that wait (`s` may be shared, and `t` is a table's), and quick ones."""

    def __init__(self):
        self.begun, self.let_go = Counter(), threading.Event()
        self.urlpatterns = [
            path(name, self.view(name)) for name in (*"abcdst", "quick", "bet", "ante")
        ]

    def view(self, name):
        def answer(request):
            self.begun[name] += 1
            if len(name) == 1:
                self.let_go.wait(30)
            return HttpResponse(headers={"Cache-Control": SHARED_FOR_A_SECOND * (name == "s")})

        answer.is_at_a_table = name in ("t", "ante")
        answer.is_play = name == "bet" or answer.is_at_a_table
        return answer


@pytest.fixture
def views(settings, db):
    settings.MIDDLEWARE, settings.ROOT_URLCONF = [], (held := HeldViews())
    yield held
    held.let_go.set()


def ask(handler, name, has_left=lambda: False):
    """Start a request, and give the task that ends with the statuses that were sent."""
    arriving, statuses = [{"type": "http.request", "body": b"", "more_body": False}], []

    async def receive():
        while not arriving and not has_left():
            await asyncio.sleep(0.01)
        return arriving.pop() if arriving else {"type": "http.disconnect"}

    async def send(message):
        statuses.extend(filter(None, [message.get("status")]))

    async def request():
        await handler({"method": "GET", "path": f"/{name}", "headers": []}, receive, send)
        return statuses

    return asyncio.create_task(request())


def test_a_crowd_at_one_page_holds_up_no_other_and_no_crowd_holds_up_a_bet(views):
    async def visit():
        handler = Handler()
        crowd = [ask(handler, "a") for _ in range(8)]
        assert await asyncio.wait_for(ask(handler, "quick"), 10) == [200]
        crowd += [ask(handler, name) for name in "bcdbcd"]
        await asyncio.sleep(0.1)
        assert await asyncio.wait_for(ask(handler, "bet"), 10) == [200]
        assert await asyncio.wait_for(ask(handler, "ante"), 10) == [200]
        assert sum(views.begun[name] for name in "abcd") <= 3
        views.let_go.set()
        assert await asyncio.gather(*crowd) == [[200]] * 14

    run_async(visit())


def test_a_crowd_at_the_tables_takes_one_thread(views):
    async def visit():
        handler = Handler()
        crowd = [ask(handler, "t") for _ in range(8)]
        await asyncio.sleep(0.1)
        assert await asyncio.wait_for(ask(handler, "bet"), 10) == [200]
        assert views.begun["t"] <= 1
        views.let_go.set()
        assert await asyncio.gather(*crowd) == [[200]] * 8

    run_async(visit())


def test_nothing_is_done_for_a_visitor_who_hung_up_while_waiting(views):
    async def visit():
        handler = Handler()
        first = ask(handler, "a")
        gone, patient = ask(handler, "a", has_left=lambda: True), ask(handler, "a")
        await asyncio.sleep(0.1)
        views.let_go.set()
        assert await asyncio.gather(first, gone, patient) == [[200], [], [200]]

    run_async(visit())
    assert views.begun["a"] == 2


def test_those_who_waited_together_share_one_answer_if_it_may_be_shared(views):
    async def visit():
        handler = Handler()
        crowd = [ask(handler, "s") for _ in range(8)]
        await asyncio.sleep(0.1)
        views.let_go.set()
        assert await asyncio.gather(*crowd) == [[200]] * 8

    run_async(visit())
    assert views.begun["s"] == 2  # the first was begun before the others came


def test_a_costly_view_rests_but_only_while_hands_are_being_played():
    def seconds_of_rest(address, processor_seconds):
        lane = every.lane_for(address)
        every.charge(lane, processor_seconds)
        return max(0, lane.rests_until - time.monotonic())

    every = lanes.Lanes()
    assert seconds_of_rest("/bankroll/", 60) == 0
    assert every.lane_for(BET) is None
    assert seconds_of_rest("/bankroll/", 60) > 120
    assert seconds_of_rest("/statistics/", 0.1) == 0  # one slow page keeps nobody waiting
    assert sum(seconds_of_rest("/", 0.005) for _ in range(1000)) == 0


def test_a_view_has_one_lane_whatever_its_game_or_hand():
    every = lanes.Lanes()
    advice = [f"/api/v1/games/{game}/advice/" for game in ("double-joker", "deuces-wild")]
    assert len({every.lane_for(each) for each in (*advice, "/h/one/", "/h/two/")}) == 2
