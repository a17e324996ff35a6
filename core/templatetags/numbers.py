"""Template filters that write numbers and percentages in the reader's language."""

from django import template

from core import numbers

register = template.Library()
register.filter(numbers.number)
register.filter(numbers.percent)
