"""Replace the `marks` in an audit's text with names, links and local times, as it is shown."""

import re

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, format_html

from accounts.models import Action, Event, User
from core.microseconds import from_microseconds
from games.audit import marks, sentences
from games.audit.models import Report


def report_as_text(report: Report) -> str:
    def spelled(mark: re.Match[str]) -> str:
        words, url = _meaning(mark, settings.CASINO_URL) or (mark["words"], "")
        return f"{words} (#{mark['user']})" if mark["user"] and url else url or words

    text = report.text if report.has_marks else marks.add_to_old_text(report.text)
    return marks.MARK.sub(spelled, text)


def report_as_html(report: Report, site_url: str = "") -> str:
    html = report.html if report.has_marks else marks.add_to_old_text(report.html, is_html=True)
    return in_html(html, site_url)


def in_html(html: str, site_url: str = "") -> str:
    """Replace the marks in `html`, which is escaped. Links begin with `site_url`."""

    def linked(mark: re.Match[str]) -> str:
        if not (meaning := _meaning(mark, site_url)):
            return mark["words"]
        words, url = meaning
        link = '<a href="{}" target="_top">{}</a>'
        return format_html(link, url, words) if url else escape(words)

    return marks.MARK.sub(linked, html)


def _meaning(mark: re.Match[str], site_url: str) -> tuple[str, str] | None:
    """Give the words to put in a mark's place, and the address of its page if it has one."""
    if mark["hand"]:
        url = site_url + reverse("backoffice:hand", args=[mark["hand"]])
        return sentences.say("link_to_a_hand"), url
    if mark["time"]:
        at = timezone.localtime(from_microseconds(int(mark["time"])))
        return f"{at:%Y-%m-%d %H:%M:%S.%f %Z}", ""
    if mark["user"] and (user := User.objects.filter(pk=mark["user"]).first()):
        # A guest's username is only a number, so they are known by their display name.
        known_as = f" “{user.display_name}”" if user.is_guest and user.display_name else ""
        return user.username + known_as, site_url + reverse("backoffice:player", args=[user.pk])
    adjusted = Event.objects.filter(action=Action.ADJUSTED, subject=mark["adjustment"])
    if mark["adjustment"] and (event := adjusted.first()):
        reason = " ".join(event.reason.split())
        return sentences.say("adjusted_by", operator=event.actor, reason=reason), ""
    return None
