"""A template tag for the links to sign in and sign up."""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.urls import reverse

register = template.Library()


@register.simple_tag(takes_context=True)
def entrance(context: Any, page: str) -> str:
    """Give the link to the sign-in or sign-up page, leading on to where the visitor was going."""
    game = context.get("game")
    wanted = context.get("redirect_field_value") or (game and reverse(game.slug))
    return f"{reverse(page)}?{urlencode({'next': wanted})}" if wanted else reverse(page)
