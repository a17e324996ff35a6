"""The catalogues in locale/ are complete, up to date with the source, and safe to fill in."""

import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import allauth
import django.conf
import django.contrib.auth
import polib
import pytest

from tests.support.site import ROOT, environment
from tests.support.source_copy import SOURCES

CATALOGUES = sorted(path.relative_to(ROOT) for path in ROOT.glob("locale/*/LC_MESSAGES/*.po"))
VALUE_OR_MARKUP = re.compile(r"%\(\w+\)[sd]|%%|%|<[^>]*>|&\w+;|[<>]")

each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=str)


def messages(catalogue):
    """Each message, and what a player reads for it."""
    return {
        (each.msgctxt, each.msgid, each.msgid_plural): each.msgstr_plural or each.msgstr
        for each in catalogue
    }


def values_and_markup(text):
    return Counter(VALUE_OR_MARKUP.findall(text))


def faults(entry):
    english = [entry.msgid, entry.msgid_plural or entry.msgid]
    for form, translated in (entry.msgstr_plural or {0: entry.msgstr}).items():
        # A singular may show the count where English says "a", or the other way round.
        allowed = map(values_and_markup, english[min(form, 1) :])
        if values_and_markup(translated) not in allowed:
            yield f"A value or a tag is lost or added: {translated}"
        if translated.count('"') > english[0].count('"'):
            yield f"A straight quote would end an attribute: {translated}"


def test_spanish_and_german_are_shipped():
    for language in ("es", "de"):
        for domain in ("django", "djangojs"):
            assert Path(f"locale/{language}/LC_MESSAGES/{domain}.po") in CATALOGUES


@each_catalogue
def test_every_message_is_translated(path):
    assert [each.msgid for each in polib.pofile(ROOT / path) if not each.translated()] == []


@each_catalogue
def test_no_value_or_tag_is_lost(path):
    assert [fault for entry in polib.pofile(ROOT / path) for fault in faults(entry)] == []


@each_catalogue
def test_the_compiled_catalogue_is_up_to_date(path):
    compiled = polib.mofile(str(ROOT / path.with_suffix(".mo")))
    assert messages(compiled) == messages(polib.pofile(ROOT / path)), "Run `make messages`."


def test_each_catalogue_has_just_the_messages_of_the_source(tmp_path):
    if not shutil.which("xgettext"):
        pytest.skip("GNU gettext was not found on PATH.")
    for name in SOURCES:
        ignored = shutil.ignore_patterns("__pycache__", "LC_MESSAGES", "art")
        shutil.copytree(ROOT / name, tmp_path / name, ignore=ignored)
    make = ["make", "-f", ROOT / "Makefile", "-o", ".venv/.runs", f"BIN={sys.prefix}/bin"]
    subprocess.run([*make, "messages", "ONLY=de"], cwd=tmp_path, env=environment(""), check=True)

    for path in CATALOGUES:
        in_the_source = messages(polib.pofile(tmp_path / "locale/de/LC_MESSAGES" / path.name))
        stale = in_the_source.keys() ^ messages(polib.pofile(ROOT / path)).keys()
        assert not stale, f"Run `make messages`, and translate what is new in {path}."


def test_each_message_that_we_translate_again_is_still_a_librarys():
    theirs = {
        each.msgid
        for library in (allauth, django.conf, django.contrib.auth)
        for each in polib.pofile(Path(library.__file__).parent / "locale/de/LC_MESSAGES/django.po")
    }
    ours = polib.pofile(ROOT / "locale/de/LC_MESSAGES/django.po")
    again = {
        each.msgid for each in ours if ("accounts/library_messages.py", "") in each.occurrences
    }
    assert again
    assert again - theirs == set()
