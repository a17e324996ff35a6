"""The lobby's announcement, and the texts of the About page."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.access import PlayerRequest
from accounts.events import Actor
from accounts.models import Branding
from accounts.services import branding
from core.forms import EditForm, PlainTextField


class NoticesForm(EditForm):
    announcement = PlainTextField(
        300,
        rows=3,
        required=False,
        help_text="In the lobby, until you empty it. On a private site, for members only.",
    )
    contact = PlainTextField(
        300,
        rows=2,
        label="Contact address",
        required=False,
        help_text="Anyone can read this and the next two, on the About page.",
    )
    privacy_notice = PlainTextField(15_000, rows=10, required=False)
    imprint = PlainTextField(2000, rows=4, required=False)

    def saved_values(self) -> dict[str, Any]:
        site = Branding.current()
        return {name: getattr(site, name) for name in branding.NOTICES}


def notices_page(request: PlayerRequest) -> HttpResponse:
    form = NoticesForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/backoffice/notices.html", {"form": form})
    is_changed = branding.change_notices(Actor(request.user), form.cleaned_data)
    messages.success(request, "Saved." if is_changed else "Nothing was changed.")
    return redirect("backoffice:notices")
