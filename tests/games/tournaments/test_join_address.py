"""The address in a tournament's QR code, on a laptop whose networks come and go."""

import socket
from types import SimpleNamespace

import psutil
import pytest
from django.test import Client

from tests.support.tournaments import Hosted


@pytest.fixture
def networks(settings, monkeypatch):
    """The machine's interfaces and their addresses, which a test may change."""
    present = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "utun3": "10.8.0.2", "en0": "10.0.0.7"}

    def addresses():
        facts = {"family": socket.AF_INET, "ptp": None, "netmask": "255.255.255.0"}
        return {name: [SimpleNamespace(address=ip, **facts)] for name, ip in present.items()}

    monkeypatch.setattr(psutil, "net_if_addrs", addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: dict.fromkeys(present, SimpleNamespace(isup=True))
    )
    settings.CASINO_FOLLOWS_THE_NETWORK = True
    settings.ALLOWED_HOSTS = ["testserver"]
    settings.MIDDLEWARE = ["casino.middleware.follow_the_network", *settings.MIDDLEWARE]
    return present


def on_the_board(tournament):
    return Client().get(f"{tournament.url}board/").context["join"]["url"].split("/")[2]


def test_the_room_comes_before_a_vpn_and_the_host_may_choose_another(networks, operator):
    tournament = Hosted(operator)
    assert on_the_board(tournament) == "10.0.0.7:8000"
    assert "10.8.0.2 (utun3)" in tournament.page().text
    tournament.do("address", address="10.8.0.2")
    assert on_the_board(tournament) == "10.8.0.2:8000"
    assert "no longer has that address" in tournament.do("address", address="example.org")
    del networks["utun3"]
    assert on_the_board(tournament) == "10.0.0.7:8000"


def test_a_move_to_a_hotspot_needs_no_restart(networks, operator):
    tournament, phone = Hosted(operator), Client(headers={"host": "172.20.10.2:8000"})
    assert phone.get(tournament.url).status_code == 400
    networks["en0"] = "172.20.10.2"
    assert on_the_board(tournament) == "172.20.10.2:8000"
    assert phone.post(tournament.url, {"name": "Ada"}).url == "/double-joker/"


def test_a_laptop_on_no_network_is_told_to_join_one(networks, operator):
    networks.clear()
    assert "this computer is on no network" in Hosted(operator).page().text


def test_an_older_page_does_not_undo_a_newer_choice_of_address(networks, operator):
    tournament = Hosted(operator)
    tournament.do("address", address="10.8.0.2", shown="10.0.0.7")
    assert "has changed" in tournament.do("address", address="10.0.0.7", shown="10.0.0.7")
    assert on_the_board(tournament) == "10.8.0.2:8000"
