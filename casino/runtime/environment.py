"""Read and check the settings that come from the environment or a `.env` file."""

import ipaddress
import os
import re
import socket
from collections.abc import Callable
from datetime import time
from email.utils import parseaddr
from pathlib import Path
from typing import Any, TypeVar, overload
from urllib.parse import SplitResult, urlsplit
from zoneinfo import available_timezones

import environ
from django.core.exceptions import ImproperlyConfigured

T = TypeVar("T")


def load_dotenv(*folders: Path) -> None:
    """The environment wins over a file, and an earlier folder over a later one."""
    for path in (folder / ".env" for folder in folders):
        if path.is_file():
            try:
                text = path.read_text(encoding="utf-8-sig")
            except (OSError, UnicodeError) as error:
                raise ImproperlyConfigured(f"{path} cannot be read as UTF-8: {error}") from None
            _load_lines(path, text.splitlines())


def _load_lines(path: Path, lines: list[str]) -> None:
    # A line that is skipped in silence could leave a site on the wrong database.
    for number, line in enumerate(map(str.strip, lines), start=1):
        if not line or line.startswith("#"):
            continue
        match = re.fullmatch(
            r"""(?:export\s+)?(\w+)\s*=\s*(["']?)(.*?)\2(?:\s*(?<=\s)#.*)?""", line
        )
        if not match:
            raise ImproperlyConfigured(f"{path}, line {number}: expected NAME=value.")
        os.environ.setdefault(match[1].upper(), match[3])


@overload
def read(name: str, parse: Callable[[str], T], default: str) -> T: ...
@overload
def read(name: str, parse: Callable[[str], T]) -> T | None: ...
def read(name: str, parse: Callable[[str], T], default: str = "") -> T | None:
    """A blank setting counts as unset. An error never quotes the value: it may be a secret."""
    text = os.environ.get(name, "").strip() or default
    try:
        return parse(text) if text else None
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} {error}.") from None


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,18}", text) or not low <= int(text) <= high:
            raise ValueError(f"must be a whole number from {low} to {high}")
        return int(text)

    return parse


def path_to(text: str) -> Path:
    return Path(text).expanduser().resolve()


def host(text: str) -> str:
    """The address to listen on."""
    try:
        return str(ipaddress.ip_address(text.strip("[]")))
    except ValueError:
        pass
    try:
        return socket.gethostbyname(text)
    except (OSError, UnicodeError):
        raise ValueError("must be an address of this machine, such as 127.0.0.1") from None


def _url(text: str, schemes: tuple[str, ...], example: str) -> SplitResult:
    try:
        url = urlsplit(text)
        if url.scheme in schemes and url.port != 0:
            return url
    except ValueError:
        pass
    raise ValueError(f"must look like {example}")


def site_url(text: str) -> str:
    example = "https://casino.example.org, with no path"
    url = _url(text, ("http", "https"), example)
    if not url.hostname or url.username or url.path.strip("/") or url.query or " " in text:
        raise ValueError(f"must look like {example}")
    usual_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.lower().removesuffix(usual_port)}"


def database(text: str) -> dict[str, Any]:
    example = "postgres://user:password@host:5432/name"
    url = _url(text, ("postgres", "postgresql", "sqlite"), example)
    if not url.path.strip("/"):
        raise ValueError(f"names no database; it must look like {example}")
    return dict(environ.Env.db_url_config(url.geturl() if url.netloc else text))


def redis_url(text: str) -> str:
    return _url(text, ("redis", "rediss"), "redis://host:6379/0").geturl()


def smtp(text: str) -> dict[str, Any]:
    example = "smtp://host:25, smtp+tls://user:password@host:587 or smtp+ssl://…:465"
    url = _url(text, ("smtp", "smtps", "smtp+tls", "smtp+ssl"), example)
    if not url.hostname:
        raise ValueError(f"must look like {example}")
    config = dict(environ.Env.email_url_config(url.geturl()))
    config["EMAIL_PORT"] = url.port or {"smtp": 25, "smtp+ssl": 465}.get(url.scheme, 587)
    return config


def email(text: str) -> str:
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(text)[1]) or "\n" in text:
        raise ValueError("must be an address such as casino@example.org")
    return text


def emails(text: str) -> list[str]:
    addresses = [word for word in re.split(r"[,;\s]+", text) if word]
    if not all(re.fullmatch(r"[^@<>]+@[^@<>]+", address) for address in addresses):
        raise ValueError("must be plain addresses with commas between them")
    return addresses


def time_of_day(text: str) -> time:
    match = re.fullmatch(r"([01]?[0-9]|2[0-3])[:.]([0-5][0-9])", text)
    if not match:
        raise ValueError("must be a time on the 24-hour clock, such as 03:00")
    return time(int(match[1]), int(match[2]))


def time_zone(text: str) -> str:
    if text.upper() == "UTC":
        return "UTC"  # the default: listing every zone would slow each start
    for zone in available_timezones():
        if zone.lower() == text.lower().replace(" ", "_"):
            return zone
    raise ValueError("must be a time zone such as UTC or Europe/Paris")


def rate(text: str) -> tuple[int, int] | None:
    """Requests, and the seconds they are counted over."""
    if text.lower() == "off":
        return None
    units = {"s": 1, "sec": 1, "second": 1, "m": 60, "min": 60, "minute": 60, "h": 3600}
    units |= {"hour": 3600, "d": 86400, "day": 86400}
    match = re.fullmatch(r"([1-9][0-9]{0,8})\s*/\s*([a-z]+)", text.lower())
    if not match or match[2] not in units:
        raise ValueError("must look like 600/min (or /sec, /hour, /day), or be off")
    return int(match[1]), units[match[2]]


def secret_key(text: str) -> str:
    if len(text) < 16:
        raise ValueError("must be at least 16 characters; 50 random ones are better")
    return text


def dealing_key(text: str) -> str:
    if not re.fullmatch(r"[0-9a-fA-F]{64}", text):
        raise ValueError("must be 32 bytes written as 64 hex digits")
    return text.lower()
