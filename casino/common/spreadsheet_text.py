"""Keeping a spreadsheet from taking text for a formula, a number or a date."""

import re

# What a spreadsheet would take for a formula, a number, a date or a truth value:
# =A1, 007, 1e5, 3-4, Mar1, true.
_MONTH = "[-. ]?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-. ]?"
_NOT_TEXT = re.compile(
    rf"[\s=+@\uff1d\uff0b\uff0d\uff20-].*|[$(.]?\d[-+\d.,/:%) ]*(e[-+]?\d+|[ap]m?)?"
    rf"|\d+{_MONTH}\d*|{_MONTH}\d+|true|false",
    re.IGNORECASE | re.DOTALL,
)


def as_text(text: str) -> str:
    return f"'{text}" if _NOT_TEXT.fullmatch(text) else text
