"""A template filter that names the device behind a sign-in."""

import ua_parser
from django import template

register = template.Library()


@register.filter
def device(user_agent: str) -> str:
    """Name a sign-in's browser and system, as in "Firefox on Android"."""
    browser, system = ua_parser.parse_user_agent(user_agent), ua_parser.parse_os(user_agent)
    if browser and system:
        return f"{browser.family} on {system.family}"
    return user_agent or "An unnamed browser"
