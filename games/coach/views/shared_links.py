"""Addresses that carry what someone typed, and mean the same to a reader of any language.

A form that is sent in its address names its language there, unless that is English.
"""

from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from accounts.languages import offered
from core.forms import DollarsField, QuantityField
from games.coach.wording import table_text

_FIELDS: dict[str, forms.Field] = {
    **dict.fromkeys(["balance", "coin", "ante"], DollarsField(least_cents=0)),
    **dict.fromkeys(["length", "pace"], QuantityField(max_digits=12)),
}


def typed_in(request: HttpRequest) -> dict[str, str]:
    """Give the query as this reader would have typed it, with `written_in` for further links."""
    typed, readers = request.GET.dict(), str(translation.get_language())
    if (writers := typed.pop("written_in", "")) not in offered():
        writers = settings.LANGUAGE_CODE
    if writers != readers:
        for name in _FIELDS.keys() & typed.keys():
            typed[name] = _rewritten(_FIELDS[name], typed[name], writers)
        if "table" in typed:
            typed["table"] = table_text.in_english(typed["table"])
    return typed if readers == settings.LANGUAGE_CODE else typed | {"written_in": readers}


def _rewritten(field: forms.Field, text: str, writers_language: str) -> str:
    with translation.override(writers_language):
        meant = _read(field, text)
    if meant is not None:
        return str(field.prepare_value(meant))
    # What was refused for its writer must not gain a meaning on the way.
    return text if _read(field, text) is None else ""


def _read(field: forms.Field, text: str) -> object:
    try:
        return field.clean(text)
    except forms.ValidationError:
        return None
