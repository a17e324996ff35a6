"""The addresses at which the site can be reached."""

import ipaddress
import socket
from typing import NamedTuple

import psutil

LOOPBACK_NAMES = ["127.0.0.1", "localhost", "[::1]"]
# How systems begin the names of interfaces that lead to a VPN, a container or a virtual machine.
_VIRTUAL = (
    *("tun", "tap", "utun", "wg", "ppp", "ipsec", "tailscale", "zt", "nordlynx", "proton"),
    *("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "podman", "lxd"),
)


class Address(NamedTuple):
    ip: str
    interface: str


def in_url(address: str) -> str:
    return f"[{address}]" if ":" in address else address


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_every_address(host: str) -> bool:
    return ipaddress.ip_address(host).is_unspecified


def present() -> list[Address]:
    """List this machine's IPv4 addresses now, starting with the likeliest for a phone nearby."""
    is_up = {name: facts.isup for name, facts in psutil.net_if_stats().items()}
    ranked = []
    for name, addresses in psutil.net_if_addrs().items():
        for each in addresses:
            if each.family == socket.AF_INET and is_up.get(name) and not is_loopback(each.address):
                ip = ipaddress.ip_address(each.address)
                is_virtual = bool(each.ptp) or name.lower().startswith(_VIRTUAL)
                is_virtual |= "vpn" in name.lower() or each.netmask == "255.255.255.255"
                unlikeliness = ip.is_link_local, is_virtual, not each.address.startswith("192.168.")
                ranked.append((unlikeliness, Address(each.address, name)))
    return [address for _, address in sorted(ranked)]


def reachable_at(host: str) -> list[str]:
    """List the names of a server that listens on `host`, starting with the best one to print."""
    if not is_every_address(host):
        return [in_url(host)]
    outward = [address.ip for address in present()]
    return list(dict.fromkeys([*outward, "127.0.0.1", socket.gethostname().lower()]))
