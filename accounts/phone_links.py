"""A page's address as a phone can reach it, with its QR code."""

from typing import Any
from urllib.parse import urlsplit

import qrcode
from django.conf import settings

from accounts.services import installation
from core import network_addresses
from core.network_addresses import Address, is_loopback


def link_to(path: str) -> dict[str, Any]:
    """Give the `url` and, unless no phone could reach it, the `size` and SVG `path` of its code."""
    url = site_url() + path
    if is_loopback(urlsplit(url).hostname or ""):
        return {"url": url, "has_no_network": settings.CASINO_FOLLOWS_THE_NETWORK}
    code: Any = qrcode.QRCode(border=3)
    code.add_data(url)
    rows = code.get_matrix()
    squares = (
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark
    )
    return {"url": url, "size": len(rows), "path": "".join(squares)}


def site_url() -> str:
    address = chosen_address()
    return f"http://{address}:{settings.CASINO_PORT}" if address else settings.CASINO_URL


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
