"""Writing numbers as the reader's language does: 1,250.5 in English, and 1.250,5 in German."""

from fractions import Fraction
from functools import cache

from django.utils.formats import get_format
from django.utils.translation import get_language, pgettext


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
