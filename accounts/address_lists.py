"""Read a list of email addresses, as people copy it from a spreadsheet or from a mail's To line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from core.text import clean_name

MOST_ADDRESSES = 500
# In `"old@example.org" <new@example.org>`, only the second is the address.
_QUOTED_NAME = re.compile(r"""(?<!\w)("[^"<>]*"|'[^'<>]*') ?(?=<)""")
_BETWEEN_CELLS = re.compile(r"""[,;|<>()\[\]"“”„«»，；、]|:|(?<!\S)-(?!\S)""")  # noqa: RUF001


class AddressList(NamedTuple):
    addresses: list[str]  # in lower case, and each once
    lines_without: list[int]  # the numbers of the lines that have text and no address


def read_addresses(text: str) -> AddressList:
    """Find every address. Raises ValidationError, naming the line, if one may be mistyped."""
    found: dict[str, None] = {}
    lines_without = []
    for number, line in enumerate(text.splitlines(), start=1):
        if "@" not in line and re.search(r"\w", line):
            lines_without.append(number)
        for cell in _cells(line):
            found |= dict.fromkeys(_addresses_in(cell.split(), number))
            if len(found) > MOST_ADDRESSES:
                raise ValidationError(f"That is over {MOST_ADDRESSES} addresses. Send it in parts.")
    if not found:
        raise ValidationError("There is no email address in that.")
    return AddressList([*found], lines_without)


def _cells(line: str) -> list[str]:
    cleaned = ",".join(map(clean_name, line.split("\t")))
    return _BETWEEN_CELLS.split(_QUOTED_NAME.sub("", cleaned))


def _addresses_in(words: list[str], line: int) -> Iterator[str]:
    name: list[str] = []
    for word in words:
        if "@" not in word:
            name.append(word)
            continue
        address = word.strip("'‘’").removesuffix(".").replace("’", "'").lower()  # noqa: RUF001
        if not _can_be_mailed(address):
            raise ValidationError(f"Line {line}: “{word[:80]}” is not an email address.")
        if _may_be_part_of_the_address(name):
            raise ValidationError(
                f"Line {line}: is “{name[-1][:40]}” part of the address “{address}”? "
                "If it is a name, put a comma after it."
            )
        yield address
        name = []


def _may_be_part_of_the_address(name: list[str]) -> bool:
    """Tell "jane doe@example.org", which has a stray space, from "Jane Doe jane@example.org"."""
    if not name or name[-1] in ("and", "&") or re.fullmatch(r"\W+|\d+\.", name[-1]):
        return False
    return len(name) == 1 or name[-1].islower()


def _can_be_mailed(address: str) -> bool:
    try:
        validate_email(address)
        address.rpartition("@")[2].encode("idna")
    except (ValidationError, UnicodeError):
        return False
    return len(address) <= 254
