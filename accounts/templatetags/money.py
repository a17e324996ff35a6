"""Template filters that format cents as dollars."""

from django import template

from casino.common import money

register = template.Library()
register.filter(money.dollars)
register.filter(money.signed_dollars)
register.filter(money.brief_dollars)
