"""Read a list of email addresses, as people copy it from a spreadsheet or from a mail's To line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from core.text import clean_name

MOST_ADDRESSES, FAULTS_NAMED = 500, 10
_A_COMMA_FOR_A_DOT = re.compile(r"(?=.*,)[^@ ]+@[^@ ]+(?<!,)")  # in a column of its own
_AN_ENDING = re.compile(r"\.\w+|(?!and$)[a-z]{2,3}")  # as in `jo@example.co uk`
# In `"old@example.org" <new@example.org>`, only the second is the address.
_QUOTED_NAME = re.compile(r"""(?<!\w)("[^"<>]*"|'[^'<>]*') ?(?=<)""")
_BETWEEN_CELLS = re.compile(r"""[,;|<>()\[\]"“”„«»，；、]|:|(?<!\S)-(?!\S)""")  # noqa: RUF001


class AddressList(NamedTuple):
    addresses: list[str]  # in lower case, and each once
    lines_without: list[int]  # the numbers of the lines that have text and no address


def read_addresses(text: str) -> AddressList:
    """Find every address. Raises ValidationError, naming the lines, if any may be mistyped."""
    found: dict[str, None] = {}
    lines_without, faults = [], []
    for number, line in enumerate(text.splitlines(), start=1):
        try:
            own = [each for cell in _cells(line) for each in _addresses_in(cell.split())]
        except ValueError as fault:
            faults.append(f"Line {number}: {fault}")
            continue
        if not own and re.search(r"\w", line):
            lines_without.append(number)
        found |= dict.fromkeys(own)
        if len(found) > MOST_ADDRESSES:
            raise ValidationError(f"That is over {MOST_ADDRESSES} addresses. Send it in parts.")
    if faults:
        raise ValidationError(faults[:FAULTS_NAMED])
    if not found:
        raise ValidationError("There is no email address in that.")
    return AddressList([*found], lines_without)


def _cells(line: str) -> list[str]:
    columns = [*map(clean_name, line.split("\t"))]
    for column in columns if columns[1:] else ():
        if _A_COMMA_FOR_A_DOT.fullmatch(column):
            raise ValueError(f"“{column[:80]}” is not an email address.")
    return _BETWEEN_CELLS.split(_QUOTED_NAME.sub("", ",".join(columns)))


def _addresses_in(words: list[str]) -> Iterator[str]:
    name: list[str] = []
    address = ""
    for word in words:
        is_a_handle = "/" in word or (word.startswith("@") and "." not in word)  # as on the web
        if "@" not in word or is_a_handle:
            if address and not name and _AN_ENDING.fullmatch(word):
                raise _a_doubt(word, address)
            name.append(word)
            continue
        address = word.strip("'‘’").removesuffix(".").replace("’", "'").lower()  # noqa: RUF001
        if not _can_be_mailed(address):
            raise ValueError(f"“{word[:80]}” is not an email address.")
        if _may_be_part_of_the_address(name):
            raise _a_doubt(name[-1], address)
        yield address
        name = []


def _a_doubt(word: str, address: str) -> ValueError:
    return ValueError(
        f"is “{word[:40]}” part of the address “{address}”? If not, put a comma between them."
    )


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
