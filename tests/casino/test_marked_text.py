"""All the text in the players' templates can be translated."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from django.template import engines
from django.template.base import Lexer, TokenType
from django.utils.translation import templatize

from tests.support.site import ROOT

EXEMPT = {"backoffice", "audit", "monthly"}
READ_ATTRIBUTES = {"alt", "aria-label", "label", "placeholder", "title"}
NOT_TEXT = (
    r"{% blocktranslate.*?{% endblocktranslate %}",
    r"{% block \w+_(class|url) %}.*?{% endblock %}",
    r"<code>.*?</code>",
)


def players_templates():
    for folder in map(Path, engines["django"].template_dirs):
        if "site-packages" not in folder.parts:
            for path in folder.rglob("*.*"):
                if EXEMPT.isdisjoint(path.relative_to(ROOT).parts):
                    yield path


class Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts = []

    def handle_data(self, data):
        self.texts.append(data)

    def handle_starttag(self, tag, attrs):
        self.texts += [value for name, value in attrs if name in READ_ATTRIBUTES]


def unmarked_text(source):
    tokens = Lexer(re.sub("|".join(NOT_TEXT), "", source, flags=re.DOTALL)).tokenize()
    reader = Reader()
    reader.feed(" ".join(each.contents for each in tokens if each.token_type is TokenType.TEXT))
    reader.close()
    return [text.strip() for text in reader.texts if re.search("[A-Za-z]{2}", text)]


@pytest.mark.parametrize(
    ("source", "unmarked"),
    [
        ("<p>{% if won %}You won{% endif %}</p>", ["You won"]),
        ('<img alt="A joker" src="joker.svg">', ["A joker"]),
        ("Hello {{ name }}", ["Hello"]),
        ('<p title="{% translate "Hand" %}">{% translate "You won" %} <kbd>B</kbd></p>', []),
    ],
)
def test_text_outside_a_translation_tag_is_found(source, unmarked):
    assert unmarked_text(source) == unmarked


def test_every_players_template_has_its_text_in_tags_that_makemessages_can_read():
    sources = {path: path.read_text(encoding="utf-8") for path in players_templates()}
    assert {path: text for path in sources if (text := unmarked_text(sources[path]))} == {}
    extracted = "".join(templatize(source, origin=str(path)) for path, source in sources.items())
    assert "Back to the lobby" in extracted
