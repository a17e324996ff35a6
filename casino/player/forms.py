from django import forms

from accounts import limits, time_outs, zones
from accounts.fields import DollarsField


def _zones() -> list[tuple[str, str]]:
    names = sorted(name for name in zones.known() if "/" in name or name == "UTC")
    return [("", "As my device"), *((name, name.replace("_", " ")) for name in names)]


class ZoneForm(forms.Form):
    time_zone = forms.ChoiceField(choices=_zones, required=False, label="Show times in")


class LimitForm(forms.Form):
    amount = DollarsField(most_cents=limits.MAX_LIMIT_CENTS, label="The most I can lose in a day")


class TimeOutForm(forms.Form):
    days = forms.TypedChoiceField(
        coerce=int,
        label="For how long",
        choices={
            **{1: "A day", 3: "Three days", 7: "A week", 30: "30 days", 91: "Three months"},
            **{183: "Six months", 365: "A year", time_outs.MAX_DAYS: "Five years"},
        },
    )
    understood = forms.BooleanField(label="I understand that nobody can shorten it")


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, label="What it is for")


class ClosureForm(forms.Form):
    understood = forms.BooleanField(label="I understand that this cannot be undone")
