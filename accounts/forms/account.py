"""The forms on a player's account pages."""

from datetime import timedelta
from typing import Any, ClassVar

from allauth.account import forms as allauth_forms
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy

from accounts import access
from accounts.models import Wallet
from accounts.refusals import format_brief_time
from accounts.services import limits, time_outs
from accounts.services.email_addresses import send_link
from core.forms import DisplayNameField, DollarsField


def _zones() -> list[tuple[str, Any]]:
    names = sorted(name for name in access.known_time_zones() if "/" in name or name == "UTC")
    return [("", gettext_lazy("As my device")), *((name, name.replace("_", " ")) for name in names)]


def display_name_field() -> DisplayNameField:
    return DisplayNameField(
        label=gettext_lazy("Display name (optional)"),
        required=False,
        widget=forms.TextInput({"autocomplete": "nickname", "dir": "auto"}),
        help_text=gettext_lazy("What the site calls you, in any script. It is not for signing in."),
    )


class GuestForm(forms.Form):
    name = display_name_field()


class DisplayNameForm(forms.Form):
    display_name = display_name_field()


class ZoneForm(forms.Form):
    time_zone = forms.ChoiceField(
        choices=_zones, required=False, label=gettext_lazy("Show times in")
    )


class LimitForm(forms.Form):
    amount = DollarsField(
        most_cents=limits.MAX_LIMIT_CENTS, label=gettext_lazy("The most I can lose in a day")
    )


class TimeOutForm(forms.Form):
    """The form for starting a time-out, or for adding days to one that is running.

    Each choice names the time at which the time-out would then end.
    """

    LENGTHS: ClassVar = {
        1: gettext_lazy("a day"),
        3: gettext_lazy("three days"),
        7: gettext_lazy("a week"),
        30: gettext_lazy("30 days"),
        91: gettext_lazy("three months"),
        183: gettext_lazy("six months"),
        365: gettext_lazy("a year"),
        time_outs.MAX_DAYS: gettext_lazy("five years"),
    }
    days = forms.TypedChoiceField(coerce=int, label=gettext_lazy("For how long"))
    understood = forms.BooleanField(label=gettext_lazy("I understand that nobody can shorten it"))
    shown_end = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, wallet: Wallet, data: QueryDict | None) -> None:
        self.end = time_outs.running_end(wallet)
        super().__init__(data, initial={"shown_end": self.end})
        start = time_outs.counted_from(wallet, is_added=True)
        latest = time_outs.counted_from(wallet, is_added=False) + timedelta(days=time_outs.MAX_DAYS)
        days: Any = self.fields["days"]
        days.label = gettext_lazy("For how much longer") if self.end else days.label
        label = gettext_lazy("%(length)s, until %(time)s")
        days.choices = [
            (count, capfirst(label % {"length": name, "time": format_brief_time(end)}))
            for count, name in self.LENGTHS.items()
            if (end := start + timedelta(days=count)) <= latest
        ]

    @property
    def is_out_of_date(self) -> bool:
        """Say whether the form was sent twice, or the time-out has changed since it was shown."""
        return self.is_bound and self.data.get("shown_end", self.end) != self.end


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, label=gettext_lazy("What it is for"))


class ClosureForm(forms.Form):
    understood = forms.BooleanField(label=gettext_lazy("I understand that this cannot be undone"))


class AddEmailForm(allauth_forms.AddEmailForm):
    def save(self, request: HttpRequest) -> EmailAddress:
        """Add the new address, and send it a confirmation link.

        It stays pending until the link is followed. But if the site has no mail server and the old
        address was never confirmed, the new one replaces it at once.
        """
        player: Any = self.user
        known = EmailAddress.objects.filter(user=player)
        with transaction.atomic():
            if not (settings.ACCOUNT_PREVENT_ENUMERATION or known.filter(verified=True).exists()):
                known.delete()
                new = known.create(user=player, email=self.cleaned_data["email"])
                new.set_as_primary()
            else:
                known.filter(verified=False).exclude(email__iexact=player.email).delete()
                new = known.create(user=player, email=self.cleaned_data["email"])
        send_link(request, new)
        return new
