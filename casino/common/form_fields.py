"""Form fields for an amount of money, and for a name that is only ever shown."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from casino.common import names
from casino.common.money import brief_dollars, dollars, read_dollars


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


class NameField(forms.CharField):
    """A name in any script, on one line and without characters that hide or reorder text."""

    def to_python(self, value: Any) -> str:
        name = names.cleaned(value or "")
        if (value or "").strip() and not names.can_be_seen(name):
            raise forms.ValidationError(
                _("That name would be blank. Use a letter, digit or symbol.")
            )
        return name


class DisplayNameField(NameField):
    """A player's name, which may not pass for the number that the site gives to someone else."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=30, **kwargs)

    def validate(self, value: str) -> None:
        super().validate(value)
        if re.fullmatch(r"\W*(player|guest)[\W_]*\d+\W*", names.folded(value)):
            raise forms.ValidationError(
                _("That is how the site names someone who has no name. Choose another.")
            )
