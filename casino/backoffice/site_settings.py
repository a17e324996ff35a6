"""The page on which a manager sets the site's name, logo, welcome text and free money."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts import branding, starting_money
from accounts.events import Actor
from accounts.models import Branding
from accounts.player_pages import PlayerRequest
from accounts.refusals import format_time
from casino.backoffice.edit_form import EditForm
from casino.backoffice.reason_form import ReasonForm
from casino.common.form_fields import DollarsField, NameField

_AMOUNT: dict[str, Any] = {
    "least_cents": starting_money.REFILL_BELOW_CENTS,
    "most_cents": starting_money.MOST_CENTS,
}


class SiteForm(EditForm, ReasonForm):
    field_order = ["name", "welcome", "logo", "remove_logo", "grant", "refill"]

    name = NameField(max_length=40, help_text="On every page, and in every mail.")
    welcome = forms.CharField(
        label="Welcome text",
        max_length=300,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Plain text for the lobby, link previews and the mail to a new member.",
    )
    logo = forms.FileField(
        required=False,
        widget=forms.FileInput(
            {
                "accept": "image/png,image/jpeg,image/webp",
                "data-most-bytes": branding.MOST_LOGO_BYTES,
            }
        ),
        help_text=f"A PNG, JPEG or WebP of up to {branding.MOST_LOGO_BYTES // 1000} kB and "
        f"{branding.MOST_LOGO_PIXELS:,} pixels each way. A square one is best.",
    )
    remove_logo = forms.BooleanField(required=False, label="Go back to the usual logo")
    grant = DollarsField(label="A new player starts with", **_AMOUNT)
    refill = DollarsField(
        label="A refill brings a balance up to",
        help_text="No balance changes now. The audit checks each by the amounts of its time.",
        **_AMOUNT,
    )
    shown_logo = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any = None, files: Any = None) -> None:
        digest = Branding.current().logo_digest
        super().__init__(data, files, initial={"shown_logo": digest})
        if not digest:
            del self.fields["remove_logo"]

    def saved_values(self) -> dict[str, Any]:
        site, amounts = Branding.current(), starting_money.latest()
        words = {"name": site.name, "welcome": _with_plain_newlines(site.welcome)}
        return words | {"grant": amounts.grant_cents, "refill": amounts.refill_cents}

    def clean(self) -> None:
        super().clean()
        digest = Branding.current().logo_digest
        is_replacing = self.cleaned_data.get("logo") or self.cleaned_data.get("remove_logo")
        if is_replacing and self.data.get("shown_logo", digest) != digest:
            self.add_error(
                "logo",
                "The logo was changed after you opened the page. To replace it, choose again.",
            )
        self.data = {**self.data, "shown_logo": digest}

    def clean_welcome(self) -> str:
        return _with_plain_newlines(self.cleaned_data["welcome"])

    def clean_logo(self) -> bytes | None:
        if not (upload := self.cleaned_data["logo"]):
            return None
        if upload.size > branding.MOST_LOGO_BYTES:
            raise forms.ValidationError(
                f"A logo may be {branding.MOST_LOGO_BYTES // 1000} kB at most."
            )
        try:
            return branding.encode_logo(upload)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


def _with_plain_newlines(text: str) -> str:
    return "\n".join(text.splitlines())


def page(request: HttpRequest, form: SiteForm | None = None) -> HttpResponse:
    return render(request, "backoffice/site.html", {"form": form or SiteForm()})


def save(request: PlayerRequest) -> HttpResponse:
    form = SiteForm(request.POST, request.FILES)
    if not form.is_valid():
        if form.cleaned_data.get("logo"):  # a browser does not keep a chosen file
            form.add_error("logo", "Mend the rest of the form, and choose the logo again.")
        return page(request, form)
    typed = form.cleaned_data
    actor = Actor(request.user, typed["reason"])
    logo = typed["logo"] or (b"" if typed.get("remove_logo") else None)
    with transaction.atomic():
        amounts = starting_money.change(actor, typed["grant"], typed["refill"])
        is_rebranded = branding.change(actor, typed["name"], typed["welcome"], logo)
    if amounts and amounts.starts_at > timezone.now():
        messages.success(request, f"Saved. The amounts start on {format_time(amounts.starts_at)}.")
    else:
        messages.success(request, "Saved." if amounts or is_rebranded else "Nothing was changed.")
    return redirect("backoffice:site")
