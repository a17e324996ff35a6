"""Form fields for money, numbers, names and text, and the bases of the operators' forms."""

import hashlib
import json
from decimal import Decimal
from functools import cached_property
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from core.money import brief_dollars, dollars, read_dollars
from core.numbers import Ambiguous, as_plain_digits, localized
from core.text import can_be_seen, clean_name

LONGEST_CARRIED = 300


class DollarsField(forms.CharField):
    """An amount that is typed in dollars and cleaned to cents."""

    def __init__(self, least_cents: int = 1, most_cents: int = 10**14, **kwargs: Any) -> None:
        super().__init__(widget=forms.TextInput({"inputmode": "decimal"}), **kwargs)
        self.least_cents, self.most_cents = least_cents, most_cents

    def prepare_value(self, value: Any) -> Any:
        return brief_dollars(value) if isinstance(value, int) else value

    def clean(self, value: Any) -> int | None:
        if not (text := super().clean(value)):
            return None
        try:
            cents = read_dollars(text)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if cents < self.least_cents:
            least = dollars(self.least_cents)
            raise forms.ValidationError(_("The least is %(least)s.") % {"least": least})
        if cents > self.most_cents:
            most = dollars(self.most_cents)
            raise forms.ValidationError(_("The most is %(most)s.") % {"most": most})
        return cents


class CountField(forms.IntegerField):
    """A whole number, as the reader's language writes it. Django's own reads 1.000 as 1."""

    def to_python(self, value: Any) -> Any:
        try:
            return super().to_python(as_plain_digits("" if value is None else str(value)))
        except Ambiguous as error:
            raise forms.ValidationError(str(error)) from None


class QuantityField(forms.DecimalField):
    """A number that need not be whole, as the reader's language writes it: 5,000 or 1.5."""

    widget = forms.TextInput({"inputmode": "decimal"})

    def prepare_value(self, value: Any) -> Any:
        return localized(f"{value:f}") if isinstance(value, Decimal) else value

    def to_python(self, value: Any) -> Any:
        try:
            return super().to_python(as_plain_digits(value or ""))
        except Ambiguous as error:
            raise forms.ValidationError(str(error)) from None


class NameField(forms.CharField):
    """A name in any script, on one line and without characters that hide or reorder text."""

    def to_python(self, value: Any) -> str:
        name = clean_name(value or "")
        if (value or "").strip() and not can_be_seen(name):
            raise forms.ValidationError(
                _("That name would be blank. Use a letter, digit or symbol.")
            )
        return name


class PlainTextField(forms.CharField):
    """Text on several lines. It has no `maxlength`, by which a browser would cut a paste."""

    def __init__(self, most: int, rows: int, **kwargs: Any) -> None:
        widget = forms.Textarea({"rows": rows, "dir": "auto"})
        super().__init__(widget=widget, validators=[MaxLengthValidator(most)], **kwargs)

    def to_python(self, value: Any) -> str:
        return "\n".join((super().to_python(value) or "").splitlines())


class LongSelect(forms.Select):
    """A quick menu for hundreds of choices, as Django's own renders two templates for each.

    It takes no groups, and its blank choice must be "", not None.
    """

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value) or []
        options = format_html_join(
            "\n",
            '<option value="{}"{}>{}</option>',
            ((key, " selected" if str(key) in chosen else "", text) for key, text in self.choices),
        )
        attrs = self.build_attrs({"name": name, **self.attrs}, attrs)
        return format_html("<select{}>{}</select>", flatatt(attrs), options)


class EditForm(forms.Form):
    """Sent from an older page, this form undoes no newer change.

    It carries the values that its page showed. A field that was left alone takes today's value. If
    two people changed the same field, the second is told, and may send the form again.
    Its page must turn `autocomplete` off, or Back would put old values beside a new `shown`.
    """

    shown = forms.JSONField(required=False, widget=forms.HiddenInput)

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "shown":
            return _marks(self._opened_with)
        return self._opened_with.get(field_name, super().get_initial_for_field(field, field_name))

    @cached_property
    def _opened_with(self) -> dict[str, Any]:
        return self.saved_values()

    def saved_values(self) -> dict[str, Any]:
        """Read what is stored now, by field, in the form that the field cleans it to."""
        raise NotImplementedError

    def describe(self, name: str, value: Any) -> str:
        return Truncator(self.fields[name].prepare_value(value)).chars(LONGEST_CARRIED)

    def clean(self) -> None:
        sent, saved = self.cleaned_data.pop("shown", None), self.saved_values()
        marks, typed = _marks(saved), _marks(self.cleaned_data)
        shown = marks | (sent if isinstance(sent, dict) else {})
        self.data = dict(self.data.items())
        for name, now in saved.items():
            if name not in self.cleaned_data or shown[name] == marks[name]:
                continue
            if typed[name] == shown[name]:
                self.cleaned_data[name] = now
                self.data[name] = self.fields[name].prepare_value(now)
            elif self.cleaned_data[name] != now:
                self.add_error(
                    name,
                    f"This was changed to “{self.describe(name, now)}” after you opened the page. "
                    "To replace that, send the form again.",
                )
            shown[name] = marks[name]
        self.data["shown"] = json.dumps(shown)


def _marks(values: dict[str, Any]) -> dict[str, Any]:
    """Give the values as a page carries them: a long text as its hash, to keep the form small."""
    long = (
        name for name, text in values.items() if isinstance(text, str) and text[LONGEST_CARRIED:]
    )
    return values | {name: hashlib.sha256(values[name].encode()).hexdigest() for name in long}


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=500, error_messages={"required": "Give a reason, for the event log."}
    )
