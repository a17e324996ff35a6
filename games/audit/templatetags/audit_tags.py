"""Template filters that word findings, and that mark or show what an audit's text mentions."""

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from games.audit import marks, mentions, sentences

register = template.Library()
register.filter("worded", sentences.of_finding)
register.filter("unmarked", marks.remove)
register.filter("as_typed", marks.disarm)


@register.filter
def user_mention(user_id: int, phrase: str = "player") -> str:
    return sentences.mention(phrase, "user", user_id)


@register.filter
def hand_mention(hand_id: object) -> str:
    return sentences.mention("hand", "hand", hand_id)


@register.filter
def named(text: str) -> SafeString:
    """Replace the marks in `text` with names, links and local times."""
    return SafeString(mentions.in_html(conditional_escape(text)))
