"""Marks in an audit's text, which say where it mentions a user, a hand, an adjustment or a time.

A report is a permanent record, so it holds only ids: a closed account's name must be gone from it.
`mentions.py` replaces the marks as the text is shown. Nothing outside a mark is ever replaced.
"""

import re
from datetime import datetime

import regex

from core.microseconds import to_microseconds
from games.audit import old_wording

# Unicode sets these characters aside for a program's own use, so no text has them.
_START, _MIDDLE, _END = "\ufdd0", "\ufdd1", "\ufdd2"
_IDS = (
    r"user:(?P<user>\d{1,18})|hand:(?P<hand>[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
    r"|adjustment:(?P<adjustment>[\w:]+)|time:(?P<time>[1-9]\d{0,16})"
)
MARK = re.compile(f"{_START}(?:{_IDS}|[^{_MIDDLE}]*){_MIDDLE}(?P<words>[^{_END}]*){_END}")


def mark(kind: str, id: object, words: str) -> str:
    """Mark `words` as a mention. They are shown if what they mention cannot be found."""
    return f"{_START}{kind}:{id}{_MIDDLE}{words}{_END}"


def remove(text: str) -> str:
    return MARK.sub(r"\g<words>", text)


def disarm(typed: str) -> str:
    """Make sure that nothing in what someone typed passes for a mark."""
    return typed.replace(_START, "\N{REPLACEMENT CHARACTER}")


def add_to_old_text(text: str, is_html: bool = False) -> str:
    """Mark the mentions in text that version 0.2 or earlier stored."""
    pattern = old_wording.MENTION_IN_HTML if is_html else old_wording.MENTION_IN_TEXT
    return pattern.sub(_marked, text)


def _marked(found: regex.Match[str]) -> str:
    kind, words = str(found.lastgroup), found[0]
    if kind == "time":
        return mark(kind, to_microseconds(datetime.fromisoformat(f"{found[kind]}Z")), words)
    return words if kind == "typed" else mark(kind, found[kind], words)
