"""The forms on a player's account pages."""

from datetime import timedelta
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from accounts import limits, time_outs, time_zones
from accounts.models import Wallet
from accounts.refusals import format_time
from casino.common.form_fields import DisplayNameField, DollarsField


def _zones() -> list[tuple[str, str]]:
    names = sorted(name for name in time_zones.known() if "/" in name or name == "UTC")
    return [("", "As my device"), *((name, name.replace("_", " ")) for name in names)]


def display_name_field() -> DisplayNameField:
    return DisplayNameField(
        label="Display name (optional)",
        required=False,
        widget=forms.TextInput({"autocomplete": "nickname", "dir": "auto"}),
        help_text="What the site calls you, in any script. It is not for signing in.",
    )


class GuestForm(forms.Form):
    name = display_name_field()


class DisplayNameForm(forms.Form):
    display_name = display_name_field()


class ZoneForm(forms.Form):
    time_zone = forms.ChoiceField(choices=_zones, required=False, label="Show times in")


class LimitForm(forms.Form):
    amount = DollarsField(most_cents=limits.MAX_LIMIT_CENTS, label="The most I can lose in a day")


class TimeOutForm(forms.Form):
    """The form for starting a time-out, or for adding days to one that is running.

    Each choice names the time at which the time-out would then end.
    """

    LENGTHS: ClassVar = {
        **{1: "A day", 3: "Three days", 7: "A week", 30: "30 days", 91: "Three months"},
        **{183: "Six months", 365: "A year", time_outs.MAX_DAYS: "Five years"},
    }
    days = forms.TypedChoiceField(coerce=int, label="For how long")
    understood = forms.BooleanField(label="I understand that nobody can shorten it")
    shown_end = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, wallet: Wallet, data: QueryDict | None) -> None:
        self.end = str(wallet.timed_out_until) if wallet.is_timed_out else ""
        super().__init__(data, initial={"shown_end": self.end})
        start = time_outs.counted_from(wallet, is_added=True)
        latest = time_outs.counted_from(wallet, is_added=False) + timedelta(days=time_outs.MAX_DAYS)
        days: Any = self.fields["days"]
        days.label = "For how much longer" if self.end else days.label
        days.choices = [
            (count, f"{name}, until {format_time(end, '%b %Y, %H:%M')}")
            for count, name in self.LENGTHS.items()
            if (end := start + timedelta(days=count)) <= latest
        ]

    @property
    def is_out_of_date(self) -> bool:
        """Say whether the form was sent twice, or the time-out has changed since it was shown."""
        return self.is_bound and self.data.get("shown_end", self.end) != self.end


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, label="What it is for")


class ClosureForm(forms.Form):
    understood = forms.BooleanField(label="I understand that this cannot be undone")
