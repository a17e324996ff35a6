"""A tournament's board for a big screen, and the way to join that it shows."""

from typing import Any
from urllib.parse import urlsplit

import qrcode
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts import installation
from casino.common import network_addresses
from casino.common.network_addresses import Address, is_loopback
from games.tournaments import entering
from games.tournaments.models import Tournament
from games.web.tournament_state import find, tournament_as_json


def way_to_join(tournament: Tournament) -> dict[str, Any]:
    """Give the address to join at, and its QR code unless no phone could reach it."""
    address = chosen_address()
    site_url = f"http://{address}:{settings.CASINO_PORT}" if address else settings.CASINO_URL
    url = site_url + tournament.get_absolute_url()
    if is_loopback(urlsplit(url).hostname or ""):
        return {"url": url, "has_no_network": settings.CASINO_FOLLOWS_THE_NETWORK}
    code: Any = qrcode.QRCode(border=3)
    code.add_data(url)
    rows = code.get_matrix()
    squares = (
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark
    )
    short = url.removeprefix("http://").removeprefix("https://").removesuffix("/")
    site, _, typed = short.rpartition("/t/")
    return {"url": url, "site": site, "code": typed, "size": len(rows), "path": "".join(squares)}


def addresses_to_choose_from() -> list[Address]:
    return network_addresses.present() if settings.CASINO_FOLLOWS_THE_NETWORK else []


def chosen_address() -> str | None:
    """Give the address that the host chose while the machine still has it, or else the likeliest.

    It is None if the settings fix the site's address.
    """
    if not settings.CASINO_FOLLOWS_THE_NETWORK:
        return None
    present = [address.ip for address in addresses_to_choose_from()]
    chosen = installation.current().join_address
    return chosen if chosen in present else next(iter(present), "127.0.0.1")


@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    tournament = find(code)
    context = {
        "tournament": tournament,
        "join": way_to_join(tournament),
        "unplayable": entering.why_unplayable(tournament),
        "state": tournament_as_json(tournament),
    }
    return render(request, "tournaments/board.html", context)
