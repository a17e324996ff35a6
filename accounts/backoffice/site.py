"""Setting the site up: its first operator, and its name, logo, welcome text and free money."""

from typing import Any

from allauth.account.utils import perform_login
from django import forms
from django.contrib import messages
from django.contrib.auth.forms import UserCreationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts import logos, starting_money
from accounts.access import PlayerRequest
from accounts.events import Actor
from accounts.models import Branding, User
from accounts.refusals import format_time
from accounts.services import branding, first_operator
from core.forms import DollarsField, EditForm, NameField, PlainTextField, ReasonForm

_AMOUNT: dict[str, Any] = {
    "least_cents": starting_money.REFILL_BELOW_CENTS,
    "most_cents": starting_money.MOST_CENTS,
}


class OperatorForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ("username", "email")

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if User.objects.filter(email__iexact=email).exists():
            raise forms.ValidationError(
                "An account has this address. Sign in to it, then open this link again."
            )
        return email


@never_cache
def setup(request: HttpRequest) -> HttpResponse:
    try:
        return _setup(request, request.GET.get("token", "").strip())
    except first_operator.InvitationUsed:
        return render(request, "accounts/backoffice/setup_used.html", status=404)


def _setup(request: HttpRequest, token: str) -> HttpResponse:
    if not first_operator.is_invited(token):
        raise first_operator.InvitationUsed
    user = request.user
    if "this_account" in request.POST and isinstance(user, User) and not user.is_guest:
        first_operator.appoint(token, user)
        return redirect("backoffice:index")

    form = OperatorForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/backoffice/setup.html", {"form": form})
    operator = form.save(commit=False)
    first_operator.appoint(token, operator)
    signed_in: HttpResponse = perform_login(
        request, operator, redirect_url=reverse("backoffice:index")
    )
    return signed_in


class SiteForm(EditForm, ReasonForm):
    field_order = ["name", "welcome", "logo", "remove_logo", "grant", "refill"]

    name = NameField(max_length=40, help_text="On every page, and in every mail.")
    welcome = PlainTextField(
        300,
        rows=3,
        label="Welcome text",
        required=False,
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
        f"{logos.MOST_PIXELS:,} pixels each way. A square one is best.",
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
        words = {"name": site.name, "welcome": "\n".join(site.welcome.splitlines())}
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


def site_page(request: HttpRequest, form: SiteForm | None = None) -> HttpResponse:
    return render(request, "accounts/backoffice/site.html", {"form": form or SiteForm()})


def save_site(request: PlayerRequest) -> HttpResponse:
    form = SiteForm(request.POST, request.FILES)
    if not form.is_valid():
        if form.cleaned_data.get("logo"):  # a browser does not keep a chosen file
            form.add_error("logo", "Mend the rest of the form, and choose the logo again.")
        return site_page(request, form)
    typed = form.cleaned_data
    actor = Actor(request.user, typed["reason"])
    logo = typed["logo"] or (b"" if typed.get("remove_logo") else None)
    amounts, is_rebranded = branding.change_site(
        actor, typed["name"], typed["welcome"], logo, typed["grant"], typed["refill"]
    )
    if amounts and amounts.starts_at > timezone.now():
        messages.success(request, f"Saved. The amounts start on {format_time(amounts.starts_at)}.")
    else:
        messages.success(request, "Saved." if amounts or is_rebranded else "Nothing was changed.")
    return redirect("backoffice:site")
