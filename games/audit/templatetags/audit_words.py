from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from games.audit import naming

register = template.Library()


@register.filter
def named(text: str) -> SafeString:
    return SafeString(naming.in_html(conditional_escape(text), site_url=""))
