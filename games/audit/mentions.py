"""The users, hands, adjustments and times that an audit's text mentions.

A report is a permanent record, so it holds only ids: a closed account's name must be gone from it.
Each mention is stored as a mark, which is replaced with a name, a link or a local time as the text
is shown. Nothing outside a mark is ever replaced.
"""

import re
from datetime import datetime

import regex
from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, format_html

from accounts.models import Action, Event, User
from core.microseconds import from_microseconds, to_microseconds
from games.audit import old_wording, wording
from games.audit.models import Report

# Unicode sets these characters aside for a program's own use, so no text has them.
_START, _MIDDLE, _END = "\ufdd0", "\ufdd1", "\ufdd2"
_IDS = (
    r"user:(?P<user>\d{1,18})|hand:(?P<hand>[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
    r"|adjustment:(?P<adjustment>[\w:]+)|time:(?P<time>[1-9]\d{0,16})"
)
_MARK = re.compile(f"{_START}(?:{_IDS}|[^{_MIDDLE}]*){_MIDDLE}(?P<words>[^{_END}]*){_END}")


def mark(kind: str, id: object, words: str) -> str:
    """Mark `words` as a mention. They are shown if what they mention cannot be found."""
    return f"{_START}{kind}:{id}{_MIDDLE}{words}{_END}"


def without_marks(text: str) -> str:
    return _MARK.sub(r"\g<words>", text)


def disarm(typed: str) -> str:
    """Make sure that nothing in what someone typed passes for a mark."""
    return typed.replace(_START, "\N{REPLACEMENT CHARACTER}")


def mark_old_text(text: str, is_html: bool = False) -> str:
    """Mark the mentions in text that version 0.2 or earlier stored."""
    pattern = old_wording.MENTION_IN_HTML if is_html else old_wording.MENTION_IN_TEXT
    return pattern.sub(_marked, text)


def _marked(found: regex.Match[str]) -> str:
    kind, words = str(found.lastgroup), found[0]
    if kind == "time":
        return mark(kind, to_microseconds(datetime.fromisoformat(f"{found[kind]}Z")), words)
    return words if kind == "typed" else mark(kind, found[kind], words)


def report_as_text(report: Report) -> str:
    def spelled(found: re.Match[str]) -> str:
        words, url = _meaning(found, settings.CASINO_URL) or (found["words"], "")
        return f"{words} (#{found['user']})" if found["user"] and url else url or words

    text = report.text if report.has_marks else mark_old_text(report.text)
    return _MARK.sub(spelled, text)


def report_as_html(report: Report, site_url: str = "") -> str:
    html = report.html if report.has_marks else mark_old_text(report.html, is_html=True)
    return in_html(html, site_url)


def in_html(html: str, site_url: str = "") -> str:
    """Replace the marks in `html`, which is escaped. Links begin with `site_url`."""

    def linked(found: re.Match[str]) -> str:
        if not (meaning := _meaning(found, site_url)):
            return found["words"]
        words, url = meaning
        link = '<a href="{}" target="_top">{}</a>'
        return format_html(link, url, words) if url else escape(words)

    return _MARK.sub(linked, html)


def _meaning(found: re.Match[str], site_url: str) -> tuple[str, str] | None:
    """Give the words to put in a mark's place, and the address of its page if it has one."""
    if found["hand"]:
        url = site_url + reverse("backoffice:hand", args=[found["hand"]])
        return wording.PHRASES["link_to_a_hand"], url
    if found["time"]:
        at = timezone.localtime(from_microseconds(int(found["time"])))
        return f"{at:%Y-%m-%d %H:%M:%S.%f %Z}", ""
    if found["user"] and (user := User.objects.filter(pk=found["user"]).first()):
        # A guest's username is only a number, so they are known by their display name.
        known_as = f" “{user.display_name}”" if user.is_guest and user.display_name else ""
        return user.username + known_as, site_url + reverse("backoffice:player", args=[user.pk])
    adjusted = Event.objects.filter(action=Action.ADJUSTED, subject=found["adjustment"])
    if found["adjustment"] and (event := adjusted.first()):
        phrase = wording.PHRASES["adjusted_by" if event.actor else "adjusted_by_a_command"]
        return phrase.format(operator=event.actor, reason=" ".join(event.reason.split())), ""
    return None
