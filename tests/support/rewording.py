"""The audit in other words, with the same values in them."""

import re
from contextlib import contextmanager
from unittest.mock import patch

from games.audit import wording


def _other(sentence):
    """Shouts each word, but leaves the names of values and formats alone."""
    shouted = re.sub(r"\{\w+(:[^{}| ]+\}|:%[^}]*)?|[a-z]+", _shout, sentence)
    return f"«{shouted}»"


def _shout(word):
    return word[0] if word[0].startswith("{") else word[0].upper()


@contextmanager
def reworded():
    findings = {k: wording.Sentence(*map(_other, v)) for k, v in wording.FINDINGS.items()}
    with (
        patch.dict(wording.FINDINGS, findings),
        patch.dict(wording.HEADLINES, {k: _other(v) for k, v in wording.HEADLINES.items()}),
        patch.dict(wording.PHRASES, {k: _other(v) for k, v in wording.PHRASES.items()}),
        patch.dict(wording.NOTICES, {k: (*map(_other, v),) for k, v in wording.NOTICES.items()}),
    ):
        yield
