"""The addresses at which the site can be reached."""

import ipaddress
import socket
from contextlib import suppress

LOOPBACK_NAMES = ["127.0.0.1", "localhost", "[::1]"]


def in_url(address: str) -> str:
    return f"[{address}]" if ":" in address else address


def reachable_at(host: str) -> list[str]:
    """List the names of a server that listens on `host`, starting with the best one to print."""
    if not ipaddress.ip_address(host).is_unspecified:
        return [in_url(host)]
    found = []
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        # Connecting a UDP socket sends nothing. It only picks the interface that leads out.
        probe.connect(("192.0.2.1", 9))
        found.append(probe.getsockname()[0])
    with suppress(OSError):
        found += socket.gethostbyname_ex(socket.gethostname())[2]
    outward = [address for address in found if not ipaddress.ip_address(address).is_loopback]
    return list(dict.fromkeys([*outward, "127.0.0.1", socket.gethostname().lower()]))
