"""The template tag that gives a page's scripts their language."""

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.translation import get_language

from core.script_catalogue import address

register = template.Library()


@register.simple_tag
def script_catalogue() -> str:
    """Load the catalogue before any module runs. English needs none."""
    if get_language() == settings.LANGUAGE_CODE:
        return ""
    return format_html('<script src="{}" defer></script>', address(get_language()))
