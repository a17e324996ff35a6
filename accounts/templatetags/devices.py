"""A template filter that names the device behind a sign-in."""

import ua_parser
from django import template
from django.utils.translation import gettext as _

register = template.Library()


@register.filter
def device(user_agent: str) -> str:
    """Name a sign-in's browser and system, as in "Firefox on Android"."""
    browser, system = ua_parser.parse_user_agent(user_agent), ua_parser.parse_os(user_agent)
    if browser and system:
        return _("%(browser)s on %(system)s") % {"browser": browser.family, "system": system.family}
    return user_agent or _("An unnamed browser")
