"""A template filter that puts names, links and local times into an audit's words."""

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from games.audit.reports import mentions

register = template.Library()


@register.filter
def named(text: str) -> SafeString:
    return SafeString(mentions.in_html(conditional_escape(text), site_url=""))
