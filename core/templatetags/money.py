"""Template filters that format cents as dollars, and lists of amounts."""

from collections.abc import Iterable

from django import template
from django.utils.text import get_text_list

from core import money

register = template.Library()
register.filter(money.dollars)
register.filter(money.signed_dollars)
register.filter(money.brief_dollars)


@register.filter
def each_in_dollars(amounts_cents: Iterable[int]) -> list[str]:
    return [money.brief_dollars(cents) for cents in amounts_cents]


@register.filter
def one_of(amounts: Iterable[object]) -> str:
    """Join alternatives, as in "1, 2 or 3"."""
    return str(get_text_list([str(amount) for amount in amounts]))
