"""Template filters for a report's books, its findings, and what its text mentions."""

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from games.audit import formatting, mentions
from games.audit.models import Report
from games.audit.reports.figures import DayBooks

register = template.Library()
register.filter("worded", formatting.of_finding)
register.filter("unmarked", mentions.without_marks)
register.filter("as_typed", mentions.disarm)


@register.filter
def books(report: Report) -> DayBooks:
    return DayBooks(report)


@register.filter
def user_mention(user_id: int, phrase: str = "player") -> str:
    return formatting.mention(phrase, "user", user_id)


@register.filter
def hand_mention(hand_id: object) -> str:
    return formatting.mention("hand", "hand", hand_id)


@register.filter
def named(text: str) -> SafeString:
    """Replace the marks in `text` with names, links and local times."""
    return SafeString(mentions.in_html(conditional_escape(text)))
