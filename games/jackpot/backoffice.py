"""The jackpot's page for operators: the meter's history, its prizes, and the side bet's amounts."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.access import PlayerRequest
from accounts.events import Actor
from accounts.refusals import CannotBeDone
from core import paging
from core.forms import DollarsField, EditForm, ReasonForm
from games import face_down
from games.engine.jackpot import STAKE_CENTS, Terms
from games.forms import PublishForm
from games.jackpot import services
from games.jackpot.models import Meter
from games.jackpot.selectors import JackpotOffer

_PRIZE: dict[str, Any] = {"least_cents": STAKE_CENTS, "most_cents": 100_000_00}


class TermsForm(EditForm):
    contribution_cents = DollarsField(0, STAKE_CENTS, label="Each $1 side bet adds to the meter")
    floor_cents = DollarsField(
        100_00,
        1_000_000_00,
        label="The house tops the meter up to",
        help_text="More than the meter tops it up at once. Less never lowers it.",
    )
    four_of_a_kind_cents = DollarsField(label="Four of a Kind pays", **_PRIZE)
    full_house_cents = DollarsField(label="A Full House pays", **_PRIZE)
    flush_cents = DollarsField(label="A Flush pays", **_PRIZE)

    def saved_values(self) -> dict[str, Any]:
        return Meter.objects.get().terms._asdict()

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        terms = self.terms()
        if not terms.four_of_a_kind_cents >= terms.full_house_cents >= terms.flush_cents:
            raise forms.ValidationError("A better hand may not pay less than a worse one.")
        if terms.floor_cents // 10 < terms.four_of_a_kind_cents:
            raise forms.ValidationError(
                "A straight flush wins a tenth of the meter, which could be less than four of a "
                "kind pays. Top the meter up to at least ten times that prize."
            )

    def terms(self) -> Terms:
        return Terms(**self.cleaned_data)


def jackpot_page(request: HttpRequest) -> HttpResponse:
    is_drafted = "floor_cents" in request.GET
    return _render(request, request.GET if is_drafted else None)


def publish(request: PlayerRequest) -> HttpResponse:
    form, publish_form = TermsForm(request.POST), PublishForm(request.POST)
    if form.is_valid() and publish_form.is_valid():
        typed = publish_form.cleaned_data
        try:
            actor = Actor(request.user, typed["reason"])
            services.publish(actor, form.terms(), typed["replacing"], typed["accept_a_loss"])
            messages.success(request, "The new amounts are in force.")
            return redirect("backoffice:jackpot")
        except CannotBeDone as refusal:
            messages.error(request, str(refusal))
    for errors in publish_form.errors.values():
        messages.error(request, str(errors[0]))
    return _render(request, request.POST)


def open_or_close(request: PlayerRequest) -> HttpResponse:
    form, is_open = ReasonForm(request.POST), "reopen" in request.POST
    if form.is_valid():
        services.set_open(Actor(request.user, form.cleaned_data["reason"]), is_open)
        messages.success(request, f"The side bet is {'open' if is_open else 'closed'}.")
    else:
        messages.error(request, str(form.errors["reason"][0]))
    return redirect("backoffice:jackpot")


def _render(request: HttpRequest, typed: Any) -> HttpResponse:
    meter = Meter.objects.get()
    form = TermsForm(typed)
    offers = [JackpotOffer.of(meter)]
    if form.is_valid() and (terms := form.terms()) != meter.terms:
        offers.append(JackpotOffer(max(meter.cents, terms.floor_cents), terms))
    rows, is_of_prizes = (
        face_down.other_side_bets().prefetch_related("player"),
        "prizes" in request.GET,
    )
    wanted = rows.filter(payout_cents__gt=0) if is_of_prizes else rows
    context = {
        "meter": meter,
        "form": form,
        "offers": offers,
        "reason": request.POST.get("reason", ""),
        "is_of_prizes": is_of_prizes,
        "page": paging.page(wanted, "number", request.GET.get("before"), rows),
    }
    return render(request, "jackpot/backoffice/jackpot.html", context)
