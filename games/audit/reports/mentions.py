"""Names, links and local times, put into a report's words as they are sent or shown.

A report is a permanent record, so it holds only ids: a closed account's name must be gone from it.
"""

from datetime import UTC, datetime

import regex
from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, format_html

from accounts.models import Action, Event, User

_MENTION = (
    r"\b(?:[Pp]layer|operator) (?P<user>\d{1,18})\b"
    r"|\b[Hh]and (?P<hand>[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
    r"|, as (?P<adjustment>adjust:[0-9a-f]+)"
    r"|(?P<moment>\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{6}) UTC"
)
# What someone typed follows each of these, and mentions nothing: a reviewer's note, a tournament's
# name and the site's. It runs to the end of its line or, in HTML, of its element.
_BEFORE_TYPED_TEXT = r"(?<=by operator \d+): |TOURNAMENT: |>Tournament: |<title>"
_IN_TEXT = regex.compile(rf"(?P<typed>(?:{_BEFORE_TYPED_TEXT}).*)|{_MENTION}")
_IN_HTML = regex.compile(rf"(?P<typed>(?:{_BEFORE_TYPED_TEXT})[^<]*)|{_MENTION}")


def in_text(text: str) -> str:
    def spelled(mention: regex.Match[str]) -> str:
        words, url = _meaning(mention)
        if mention["user"] and url:
            return f"{words} (#{mention['user']})"
        return url or words

    return _IN_TEXT.sub(spelled, text)


def in_html(html: str, site_url: str | None = None) -> str:
    """Put names, links and local times into `html`, which is already escaped.

    With an empty `site_url`, the links stay on this site.
    """

    def linked(mention: regex.Match[str]) -> str:
        if mention["typed"]:
            return mention["typed"]
        words, url = _meaning(mention, site_url)
        return (
            format_html('<a href="{}" target="_top">{}</a>', url, words) if url else escape(words)
        )

    return _IN_HTML.sub(linked, html)


def _meaning(mention: regex.Match[str], site_url: str | None = None) -> tuple[str, str]:
    """Give the words to put in a mention's place, and the address of its page if it has one."""
    site = settings.CASINO_URL if site_url is None else site_url
    if mention["hand"]:
        return "see the hand", site + reverse("backoffice:hand", args=[mention["hand"]])
    if mention["moment"]:
        at = timezone.localtime(datetime.fromisoformat(mention["moment"]).replace(tzinfo=UTC))
        return f"{at:%Y-%m-%d %H:%M:%S.%f %Z}", ""
    if mention["user"] and (user := User.objects.filter(pk=mention["user"]).first()):
        # A guest's username is only a number, so they are known by their display name.
        known_as = f" “{user.display_name}”" if user.is_guest and user.display_name else ""
        return user.username + known_as, site + reverse("backoffice:player", args=[user.pk])
    adjusted = Event.objects.filter(action=Action.ADJUSTED, subject=mention["adjustment"])
    if mention["adjustment"] and (event := adjusted.first()):
        return f", by {event.actor or 'a command'}: “{' '.join(event.reason.split())}”", ""
    return mention[0], ""
