"""Writing and reading numbers as the reader's language does: 1,250.5, or 1.250,5 in German."""

import re
from fractions import Fraction
from functools import cache

from django.utils.formats import get_format
from django.utils.translation import get_language, gettext, pgettext

_FULL_WIDTH = {0xFEE0 + code: code for code in range(0x21, 0x7F)}


class Ambiguous(ValueError):
    def __init__(self, typed: str, english_example: str) -> None:
        message = gettext(
            "“%(typed)s” can be read in more than one way. Write it like %(example)s."
        )
        super().__init__(message % {"typed": typed.strip(), "example": localized(english_example)})


def localized(english: str) -> str:
    """Give a number that is written the English way the separators of the reader's language."""
    return english.translate(_separators(get_language()))


@cache
def _separators(language: str) -> dict[int, str]:
    thousands = get_format("THOUSAND_SEPARATOR", language)
    return str.maketrans({",": thousands, ".": get_format("DECIMAL_SEPARATOR", language)})


def number(value: float | Fraction, decimals: int = 0) -> str:
    is_exact = isinstance(value, int) and not decimals
    return localized(f"{value:,}" if is_exact else f"{float(value):,.{decimals}f}")


def percent(share: float | Fraction, decimals: int = 0) -> str:
    """Write a share of one as a percentage: 0.9954 is 99.54% to two decimals."""
    return with_percent_sign(number(100 * share, decimals))


def with_percent_sign(written: str) -> str:
    return pgettext("a percentage", "%(number)s%%") % {"number": written}


def decimal_mark() -> str:
    return "," if localized(".") == "," else "."


def tidied(typed: str) -> str:
    """Give what was typed with ordinary digits and single, ordinary spaces."""
    return " ".join(typed.translate(_FULL_WIDTH).split())


def digits_grouped_by(mark: str) -> str:
    """Give the pattern of digits in thousands, parted by `mark`, or by spaces or apostrophes."""
    return rf"[1-9][0-9]{{0,2}}(?P<mark>[{mark} '’])[0-9]{{3}}(?:(?P=mark)[0-9]{{3}})*"


def as_plain_digits(text: str) -> str:
    """Give a typed number as Python writes it. 1.000 is 1000 in German, and refused in English."""
    typed, mark = tidied(text), decimal_mark()
    thousands = digits_grouped_by("," if mark == "." else ".")
    if grouped := re.fullmatch(rf"{thousands}(?:[{mark}][0-9]*)?", typed):
        typed = typed.replace(grouped["mark"], "")
    elif re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", typed):
        raise Ambiguous(typed, "1,250")
    return typed.replace(mark, ".")
