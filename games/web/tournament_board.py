"""A tournament's board for a big screen, and the way to join that it shows."""

from typing import Any
from urllib.parse import urlsplit

import qrcode
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games.tournaments.models import Tournament
from games.web.tournament_state import find, tournament_as_json


def way_to_join(tournament: Tournament) -> dict[str, Any]:
    """Give the address to join at, and its QR code unless no phone could reach it."""
    url, host = settings.CASINO_URL + tournament.get_absolute_url(), _host()
    if host in ("localhost", "::1") or host.startswith("127."):
        return {"url": url}
    code: Any = qrcode.QRCode(border=3)
    code.add_data(url)
    rows = code.get_matrix()
    squares = (
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark
    )
    short = url.removeprefix("http://").removeprefix("https://").removesuffix("/")
    site, _, typed = short.rpartition("/t/")
    return {"url": url, "site": site, "code": typed, "size": len(rows), "path": "".join(squares)}


def _host() -> str:
    return urlsplit(settings.CASINO_URL).hostname or ""


@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    tournament = find(code)
    context = {
        "tournament": tournament,
        "join": way_to_join(tournament),
        "state": tournament_as_json(tournament),
    }
    return render(request, "tournaments/board.html", context)
