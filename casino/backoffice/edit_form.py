"""A form over values that another operator may change while its page is open."""

import json
from functools import cached_property
from typing import Any

from django import forms


class EditForm(forms.Form):
    """Sent from an older page, this form undoes no newer change.

    It carries the values that its page showed. A field that was left alone takes today's value. If
    two people changed the same field, the second is told, and may send the form again.
    Its page must turn `autocomplete` off, or Back would put old values beside a new `shown`.
    """

    shown = forms.JSONField(required=False, widget=forms.HiddenInput)

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "shown":
            return self._opened_with
        return self._opened_with.get(field_name, super().get_initial_for_field(field, field_name))

    @cached_property
    def _opened_with(self) -> dict[str, Any]:
        return self.saved_values()

    def saved_values(self) -> dict[str, Any]:
        """Read what is stored now, by field, in the form that the field cleans it to."""
        raise NotImplementedError

    def describe(self, name: str, value: Any) -> str:
        return str(self.fields[name].prepare_value(value))

    def clean(self) -> None:
        sent, saved = self.cleaned_data.pop("shown", None), self.saved_values()
        shown = saved | sent if isinstance(sent, dict) else saved
        self.data = dict(self.data.items())
        for name, now in saved.items():
            if name not in self.cleaned_data or shown[name] == now:
                continue
            if self.cleaned_data[name] == shown[name]:
                self.cleaned_data[name] = now
                self.data[name] = self.fields[name].prepare_value(now)
            elif self.cleaned_data[name] != now:
                self.add_error(
                    name,
                    f"This was changed to “{self.describe(name, now)}” after you opened the page. "
                    "To replace that, send the form again.",
                )
            shown[name] = now
        self.data["shown"] = json.dumps(shown)
