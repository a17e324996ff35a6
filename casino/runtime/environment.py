"""Read and check the settings that come from the environment or a `.env` file."""

import io
import ipaddress
import logging
import os
import re
import socket
from collections.abc import Callable
from datetime import time
from email.utils import parseaddr
from pathlib import Path
from typing import TypeVar, overload
from zoneinfo import ZoneInfo, available_timezones

import tzlocal
from django.core.exceptions import ImproperlyConfigured
from dotenv import dotenv_values

T = TypeVar("T")

SETTING_NAME = re.compile(r"(?i)CASINO_\w+|(DATABASE|EMAIL|REDIS)_URL")
# Every name that has been read, and the one that docs/bot.py reads.
KNOWN_NAMES = {"CASINO_TOKEN"}
# python-dotenv would read the \n of "C:\new" as a line break, so it is never shown a backslash.
_HIDDEN_BACKSLASH = "\ue000"
# `_parse_lines` names a bad line itself, with its file.
logging.getLogger("dotenv").addHandler(logging.NullHandler())


@overload
def read(name: str, parse: Callable[[str], T], default: str) -> T: ...
@overload
def read(name: str, parse: Callable[[str], T]) -> T | None: ...
def read(name: str, parse: Callable[[str], T], default: str = "") -> T | None:
    """Read one setting from the environment, and parse it.

    A blank setting counts as unset. An error never quotes the value: it may be a secret.
    """
    KNOWN_NAMES.add(name)
    text = os.environ.get(name, "").strip() or default
    try:
        return parse(text) if text else None
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} {error}.") from None


# Parsers. The message of each ValueError follows the setting's name.


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,18}", text) or not low <= int(text) <= high:
            raise ValueError(f"must be a whole number from {low} to {high}")
        return int(text)

    return parse


def on_or_off(text: str) -> bool:
    answers = {"on": True, "yes": True, "true": True, "1": True}
    answers |= {"off": False, "no": False, "false": False, "0": False}
    if text.lower() not in answers:
        raise ValueError("must be on or off")
    return answers[text.lower()]


def path_to(text: str) -> Path:
    return Path(text).expanduser().resolve()


def folder_or_off(text: str) -> Path | None:
    return None if text.lower() in ("off", "no", "false", "0", "none") else path_to(text)


def host(text: str) -> str:
    """Read the host to listen on, and give it as an IP address."""
    try:
        return str(ipaddress.ip_address(text.strip("[]")))
    except ValueError:
        pass
    try:
        return socket.gethostbyname(text)
    except (OSError, UnicodeError):
        raise ValueError("must be an address of this machine, such as 127.0.0.1") from None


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
    for zone in available_timezones():
        if zone.lower() == text.lower().replace(" ", "_"):
            return zone
    raise ValueError("must be a time zone such as UTC or Europe/Paris")


def zone_of_this_machine() -> str:
    """Name the machine's time zone. Call it before Django sets the process's own."""
    try:
        return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key.replace("Etc/UTC", "UTC")
    except (LookupError, OSError, ValueError):  # it has no name, or two that disagree
        return "UTC"


def rate(text: str) -> tuple[int, int] | None:
    """Read a rate such as `600/min` as (requests, seconds), or `off` as None."""
    if text.lower() == "off":
        return None
    units = {"s": 1, "sec": 1, "second": 1, "m": 60, "min": 60, "minute": 60, "h": 3600}
    units |= {"hour": 3600, "d": 86400, "day": 86400}
    match = re.fullmatch(r"([1-9][0-9]{0,8})\s*/\s*([1-9][0-9]{0,3})?\s*([a-z]+?)s?", text.lower())
    if not match or match[3] not in units:
        raise ValueError("must look like 600/min or 300/5min (or /sec, /hour, /day), or be off")
    return int(match[1]), int(match[2] or 1) * units[match[3]]


def secret_key(text: str) -> str:
    if len(text) < 16:
        raise ValueError("must be at least 16 characters; 50 random ones are better")
    return text


def dealing_key(text: str) -> str:
    if not re.fullmatch(r"[0-9a-fA-F]{64}", text):
        raise ValueError("must be 32 bytes written as 64 hex digits")
    return text.lower()


# `.env` files


def load_files(*paths: Path) -> set[str]:
    """Load `.env` files into the environment, and give the names that they hold.

    The environment wins over a file, and an earlier file over a later one.
    """
    names: set[str] = set()
    for path in paths:
        for name, value in _parse_lines(_text_of(path), path).items():
            os.environ.setdefault(name, value)
            names.add(name)
    return names


def reread_raw_values() -> None:
    """Read the site's settings in the environment as if they were lines of a `.env` file.

    Docker Compose either rewrites each `$` of a file, or hands its lines over untouched, quotes and
    comments included. `compose.yaml` asks for the second.
    """
    for name, value in list(os.environ.items()):
        if SETTING_NAME.fullmatch(name):
            del os.environ[name]
            os.environ.update(_parse_lines(f"{name}={value}", f"{name} in .env"))


def _text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise ImproperlyConfigured(f"{path} cannot be read. Save it as UTF-8.") from None


def _parse_lines(text: str, origin: object) -> dict[str, str]:
    """Read the names and values in the text of a `.env` file.

    A line that cannot be read stops the start: skipped, it could leave a site unprotected.
    """
    values = {}
    for number, line in enumerate(text.replace("\\", _HIDDEN_BACKSLASH).split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        found = dotenv_values(stream=io.StringIO(line), interpolate=False)
        name, value = next(iter(found.items()), ("", None))
        if not name.isidentifier() or value is None or "\0" in value:
            raise ImproperlyConfigured(
                f"{origin}, line {number}: expected NAME=value, "
                "with any quotes around the whole value and closed on that line."
            )
        values[name.upper()] = value.replace(_HIDDEN_BACKSLASH, "\\")
    return values
