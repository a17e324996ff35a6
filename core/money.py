"""Formatting cents as dollars, and reading the amounts that people type."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.numbers import Ambiguous, decimal_mark, digits_grouped_by, localized, number, tidied

_COMMA_THOUSANDS, _POINT_THOUSANDS = digits_grouped_by(","), digits_grouped_by(".")
# The forms of an amount, by the mark that the reader's language puts before the cents.
_AMOUNTS = {
    # A comma marks the cents only after thousands: alone, 12,50 may be a slip for 1,250.
    ".": (
        rf"(?P<whole>[0-9]*|{_COMMA_THOUSANDS})(?:\.(?P<part>[0-9]{{0,2}}))?",
        rf"(?P<whole>{_POINT_THOUSANDS}),(?P<part>[0-9]{{2}})",
    ),
    # 12.50 is read too, as Mexico writes it so, and a phone's keypad may have no comma.
    ",": (
        rf"(?P<whole>[0-9]*|{_POINT_THOUSANDS})(?:,(?P<part>[0-9]{{0,2}}))?",
        rf"(?P<whole>[0-9]*|{_COMMA_THOUSANDS})\.(?P<part>[0-9]{{1,2}})",
    ),
}


def dollars(cents: int) -> str:
    """Format cents as dollars: `$1,250.50` or `−$0.25`, and `1.250,50 $` in German."""
    whole, part = divmod(abs(cents), 100)
    return _with_signs(localized(f"{whole:,}.{part:02}"), cents)


def signed_dollars(cents: int) -> str:
    return f"{'+' if cents > 0 else ''}{dollars(cents)}"


def brief_dollars(cents: int) -> str:
    """Format cents briefly, as on a coin or a chip: `25¢`, `$5`, `$1.25`."""
    if 0 < cents < 100:
        return with_cent_sign(str(cents))
    return dollars(cents) if cents % 100 else _with_signs(number(abs(cents) // 100), cents)


def with_cent_sign(written: str) -> str:
    return pgettext("money", "%(cents)s¢") % {"cents": written}


def _with_signs(written: str, cents: int) -> str:
    return ("−" if cents < 0 else "") + pgettext("money", "$%(dollars)s") % {"dollars": written}


def read_dollars(text: str) -> int:
    """Read an amount as people type it (`$1,250.50`, `1250.5`, `25¢`), and give it in cents."""
    typed = tidied(text).lower()
    if cents := re.fullmatch(r"([0-9]{1,9}) ?(¢|c|ct|cents?|centavos?)", typed):
        return int(cents[1])
    if re.search("[-−–(]", typed):
        raise ValueError(_("Write the amount without a minus sign."))
    figure = re.sub(r"^\+? ?(us\$|usd|\$)? ?| ?(us\$|\$|usd|dollars?|d[oó]lar(es)?)$", "", typed)
    if not re.fullmatch(r"[0-9,. '’]{1,24}", figure) or not re.search("[0-9]", figure):
        message = _("Write an amount in dollars, such as %(example)s.")
        raise ValueError(message % {"example": dollars(1250_50)})
    for pattern in _AMOUNTS[decimal_mark()]:
        if amount := re.fullmatch(pattern, figure):
            whole, part = re.sub(r"\D", "", amount["whole"]), amount["part"] or ""
            return int(whole + part.ljust(2, "0"))
    raise Ambiguous(text, "1,250.50")
