"""Who may sign up: anyone, or only those whom a manager invites."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import F, Prefetch, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.utils import translation

from accounts import languages, outbox, phone_links
from accounts.access import PlayerRequest
from accounts.address_lists import MOST_ADDRESSES, AddressList, read_addresses
from accounts.events import Actor
from accounts.models import Admission, MemberInvitation
from accounts.services import invitations
from core import paging
from core.forms import CountField, NameField
from core.network_addresses import is_loopback
from core.text import clean_name

NAMED_IN_A_MESSAGE = 5


class InvitationForm(forms.Form):
    days = forms.IntegerField(
        label="Days that it lasts",
        min_value=1,
        max_value=invitations.MOST_DAYS,
        required=False,
        initial=invitations.USUAL_DAYS,
    )

    def clean_days(self) -> int:
        return self.cleaned_data["days"] or invitations.USUAL_DAYS


class LinkForm(InvitationForm):
    field_order = ["places", "days"]

    places = CountField(
        label="How many people may use it",
        min_value=1,
        max_value=invitations.MOST_PLACES,
        required=False,
        initial=1,
    )
    note = NameField(label="Who it is for (optional)", max_length=80, required=False)


class MailForm(InvitationForm):
    field_order = ["addresses"]

    addresses = forms.CharField(
        strip=False,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
        help_text=f"Paste up to {MOST_ADDRESSES}, from a spreadsheet or a mail’s To line. "
        "Names and other columns are ignored.",
    )

    language = forms.ChoiceField(
        label="Language of the mail",
        choices=lambda: list(languages.offered().items()),
        required=False,
        initial=settings.LANGUAGE_CODE,
    )

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, auto_id="mail_%s")

    def clean_addresses(self) -> AddressList:
        return read_addresses(self.cleaned_data["addresses"])


def invitation_page(request: PlayerRequest) -> HttpResponse:
    """Show the page. Its first form makes a link, which only this answer shows."""
    form = LinkForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _show(request, link_form=form)
    typed = form.cleaned_data
    token = invitations.make_link(
        Actor(request.user), typed["places"] or 1, typed["days"], typed["note"]
    )
    return _show(request, link=phone_links.link_to(invitations.path_of(token)))


def _show(request: PlayerRequest, **parts: Any) -> HttpResponse:
    joined = Admission.objects.exclude(player=None).select_related("player").order_by("pk")
    rows = invitations.with_places_taken().annotate(unsettled=F("taken") - F("settled"))
    rows = rows.prefetch_related(Prefetch("admissions", joined))
    wanted = clean_name(request.GET.get("q", ""))[:200]
    found = rows.filter(Q(address__icontains=wanted) | Q(note__icontains=wanted))
    context = {
        "wanted": wanted,
        "is_local": is_loopback(urlsplit(phone_links.site_url()).hostname or ""),
        "link_form": LinkForm(),
        "mail_form": MailForm(),
        "page": paging.page(found, "made_at", request.GET.get("before"), rows),
        "has_a_code": bool(settings.CASINO_SIGNUP_CODE),
        "has_no_mail_server": outbox.has_no_mail_server(),
    }
    return render(request, "accounts/backoffice/invitations.html", context | parts)


def mail(request: PlayerRequest) -> HttpResponse:
    form = MailForm(request.POST)
    if not form.is_valid():
        messages.error(request, "Nothing was mailed. Correct the list below, and send it again.")
        return _show(request, mail_form=form)
    addresses, lines_without = form.cleaned_data["addresses"]
    with translation.override(form.cleaned_data["language"] or settings.LANGUAGE_CODE):
        invited, known, waiting = invitations.mail_to(
            Actor(request.user), addresses, form.cleaned_data["days"], phone_links.site_url()
        )
    verb = "saved in the mail folder" if outbox.has_no_mail_server() else "mailed"
    count = f"{len(invited)} invitation{pluralize(invited, ' is,s are')}"
    messages.success(request, f"{count} being {verb}." if invited else "Nobody new was invited.")
    for left_out, why in (
        (known, "Left out, as they have an account or a time-out"),
        (waiting, "Left out, as they have an invitation that still works"),
        ([f"line {number}" for number in lines_without], "No address was found on"),
    ):
        if left_out:
            more = len(left_out) - NAMED_IN_A_MESSAGE
            some = ", ".join(left_out[:NAMED_IN_A_MESSAGE]) + f" and {more} more" * (more > 0)
            messages.info(request, f"{why}: {some}.")
    return redirect("backoffice:invitations")


def withdraw(request: PlayerRequest) -> HttpResponse:
    if number := request.POST.get("invitation", ""):
        found = get_object_or_404(MemberInvitation, pk=number[:18] if number.isdecimal() else 0)
        invitations.withdraw(Actor(request.user), found)
        messages.success(request, "That link no longer works. Those who have signed up stay.")
    return redirect("backoffice:invitations")


def choose_who_signs_up(request: PlayerRequest) -> HttpResponse:
    if (choice := request.POST.get("sign_up")) in ("open", "by_invitation"):
        invitations.set_by_invitation(Actor(request.user), choice == "by_invitation")
        messages.success(request, "Saved.")
    return redirect("backoffice:invitations")
