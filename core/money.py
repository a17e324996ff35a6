"""Formatting cents as dollars, and reading the amounts that people type."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.numbers import localized, number

# Whole dollars, plain or in thousands, then perhaps cents. A comma marks the cents only after
# thousands that are marked otherwise: alone, 12,50 may be a slip for 1,250.
_AMOUNTS = (
    r"(?P<whole>[0-9]*|[1-9][0-9]{0,2}([, '’])[0-9]{3}(?:\2[0-9]{3})*)(?:\.(?P<part>[0-9]{0,2}))?",
    r"(?P<whole>[1-9][0-9]{0,2}([. '’])[0-9]{3}(?:\2[0-9]{3})*),(?P<part>[0-9]{2})",
)
_FULL_WIDTH = {0xFEE0 + code: code for code in range(0x21, 0x7F)}


def dollars(cents: int) -> str:
    """Format cents as dollars: `$1,250.50` or `−$0.25`, and `1.250,50 $` in German."""
    whole, part = divmod(abs(cents), 100)
    return _with_signs(localized(f"{whole:,}.{part:02}"), cents)


def signed_dollars(cents: int) -> str:
    return f"{'+' if cents > 0 else ''}{dollars(cents)}"


def brief_dollars(cents: int) -> str:
    """Format cents briefly, as on a coin or a chip: `25¢`, `$5`, `$1.25`."""
    if 0 < cents < 100:
        return pgettext("money", "%(cents)s¢") % {"cents": cents}
    return dollars(cents) if cents % 100 else _with_signs(number(abs(cents) // 100), cents)


def _with_signs(written: str, cents: int) -> str:
    return ("−" if cents < 0 else "") + pgettext("money", "$%(dollars)s") % {"dollars": written}


def read_dollars(text: str) -> int:
    """Read an amount as people type it (`$1,250.50`, `1250.5`, `25¢`), and give it in cents."""
    typed = " ".join(text.translate(_FULL_WIDTH).lower().split())
    if cents := re.fullmatch(r"([0-9]{1,9}) ?(¢|c|cents?)", typed):
        return int(cents[1])
    if re.search("[-−–(]", typed):
        raise ValueError(_("Write the amount without a minus sign."))
    figure = re.sub(r"^\+? ?(us\$|usd|\$)? ?| ?(\$|usd|dollars?)$", "", typed)
    if not re.fullmatch(r"[0-9,. '’]{1,24}", figure) or not re.search("[0-9]", figure):
        raise ValueError(_("Write an amount in dollars, such as $1,250.50."))
    for pattern in _AMOUNTS:
        if amount := re.fullmatch(pattern, figure):
            whole, part = re.sub(r"\D", "", amount["whole"]), amount["part"] or ""
            return int(whole + part.ljust(2, "0"))
    message = _("“%(typed)s” can be read in more than one way. Write it like 1,250.50.")
    raise ValueError(message % {"typed": text.strip()})
