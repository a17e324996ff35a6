from datetime import timedelta

import pytest
from django.utils import timezone

from games import filters as game_filters
from tests.support.players import MACHINE, STUD


def ids(answer):
    return [hand["id"] for hand in answer.json()["results"]]


def test_hands_come_newest_first_a_page_at_a_time(player):
    played = [player.decide(player.bet().json()).json()["id"] for _ in range(30)]
    first = player.get("hands/")
    second = player.client.get(first.json()["next"])
    assert ids(first) + ids(second) == played[::-1]
    assert (len(ids(first)), second.json()["next"]) == (25, None)


def test_the_api_and_the_page_filter_alike(player):
    won, even, lost = map(player.play, ["flush", "two_pairs", "dealer_wins"])
    unfinished = player.deal("push")
    everything = [unfinished, lost, even, won]
    today = timezone.localdate()
    for query, expected in [
        ({"game": MACHINE}, [even, won]),
        ({"game": STUD, "result": "lost"}, [lost]),
        ({"result": "won"}, [won]),
        ({"result": "even"}, [even]),
        ({"result": "open"}, [unfinished]),
        ({"since": today - timedelta(days=1), "until": today}, everything),
        ({"since": today + timedelta(days=1)}, []),
        ({"since": "0001-01-01", "until": "9999-12-31"}, everything),
    ]:
        assert ids(player.get("hands/", **query)) == [hand["id"] for hand in expected]
        page = player.client.get("/hands/", query).text
        assert [hand for hand in everything if hand["id"] in page] == expected


def test_a_hands_page_tells_its_story(player):
    hand = player.play("flush")
    page = player.client.get(f"/hands/{hand['id']}/").text
    for fact in ("Flush", "5 × 25¢", "+$5.00", "$1,003.75", hand["server_seed"], "Replay"):
        assert fact in page


@pytest.mark.parametrize("path", ["/", "/double-joker/rules/", "/caribbean-stud/rules/"])
def test_the_stakes_are_shown_before_sign_up(db, client, path):
    page = client.get(path).text
    assert "25¢" in page or "$1 to $100" in page


@pytest.mark.parametrize("path", ["/hands/", "/account/"])
def test_a_players_own_pages_need_a_sign_in(db, client, path):
    assert client.get(path).url == f"/accounts/login/?next={path}"


def ids_in(page):
    return [hand["id"] for hand in page["results"]]


def test_the_previous_link_leads_back_page_by_page(player, monkeypatch):
    monkeypatch.setattr(game_filters, "PAGE_SIZE", 2)
    played = [player.decide(player.bet().json()).json()["id"] for _ in range(5)][::-1]
    pages = [player.get("hands/").json()]
    for link in ("next", "next", "previous", "previous"):
        pages.append(player.client.get(pages[-1][link]).json())
    assert [*map(ids_in, pages)] == [played[:2], played[2:4], played[4:], played[2:4], played[:2]]
    assert (pages[0]["previous"], pages[2]["next"], pages[4]["previous"]) == (None, None, None)
