"""A template tag for the version of the code."""

from django import template

from casino import __version__

register = template.Library()
register.simple_tag(lambda: __version__, name="version")
