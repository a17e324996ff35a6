"""A tag that loads an ES module, and asks for all that it imports at the same time."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

register = template.Library()


@register.simple_tag
@cache
def module_script(name: str) -> str:
    """Without the links, a browser would find each level of imports one round trip later."""
    names = [name]
    for each in names:
        names += [imported for imported in _imports_of(each) if imported not in names]
    links = format_html_join(
        "", '<link rel="modulepreload" href="{}">', zip(map(static, names[1:]))
    )
    return format_html('<script type="module" src="{}"></script>{}', static(name), links)


def _imports_of(name: str) -> list[str]:
    source = Path(str(finders.find(name))).read_text(encoding="utf-8")
    paths = re.findall(r'(?:from|import) "(\.[^"]+)";', source)
    return [posixpath.normpath(f"{name}/../{path}") for path in paths]
