"""The account's own pages. Those about signing in are allauth's."""

from contextlib import suppress

from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from allauth.account.utils import has_verified_email
from django.contrib import auth, messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import api_tokens, gaming_day, guest_keys, ledger, limits, outbox, time_outs
from accounts.models import User
from accounts.player_pages import PlayerRequest, player_page
from accounts.refusals import CannotBeDone, Refusal, format_time
from casino.common.money import dollars
from casino.player import closure
from casino.player.forms import (
    ClosureForm,
    DisplayNameForm,
    LimitForm,
    TimeOutForm,
    TokenForm,
    ZoneForm,
)
from games import refill as refills


@player_page
def account(request: PlayerRequest) -> HttpResponse:
    player = request.user
    saved = {"display_name": player.display_name, "time_zone": player.time_zone}
    is_naming = "display_name" in request.POST
    naming = DisplayNameForm(request.POST if is_naming else None, initial=saved)
    form = ZoneForm(None if is_naming else request.POST or None, initial=saved)
    for sent, done in (
        (naming, _("Your display name is saved.")),
        (form, _("Your time zone is saved.")),
    ):
        if sent.is_valid():
            User.objects.filter(pk=player.pk).update(**sent.cleaned_data)
            messages.success(request, done)
            return redirect("account")
    context: dict[str, object] = {
        "naming": naming,
        "form": form,
        "why_not": refills.reason_not_due(player.wallet),
    }
    context["waiting_address"] = player.emailaddress_set.filter(verified=False).first()
    return render(request, "player/account.html", context)


@require_POST
@player_page
def refill(request: PlayerRequest) -> HttpResponse:
    try:
        wallet = refills.refill(request.user.pk)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        balance = dollars(wallet.balance_cents)
        messages.success(request, _("Refilled. You have %(balance)s.") % {"balance": balance})
    return redirect("account")


@player_page
def limits_page(request: PlayerRequest) -> HttpResponse:
    sent, player_id = request.POST, request.user.pk
    limit = LimitForm(sent if "amount" in sent else None)
    time_out = TimeOutForm(request.user.wallet, sent if "days" in sent else None)
    if time_out.is_out_of_date or time_out.is_valid():
        _take_a_time_out(request)
    elif "keep" in sent:
        limits.keep_loss_limit(player_id)
    elif limit.is_valid() or "no_limit" in sent:
        cents = limit.cleaned_data["amount"] if limit.is_valid() else None
        if starts_at := limits.set_loss_limit(player_id, cents).next_limit_at:
            done = _("Saved. The change starts on %(time)s.") % {"time": format_time(starts_at)}
        else:
            done = _("Saved. The change holds from now.")
        messages.success(request, done)
    else:
        midnight = gaming_day.end(timezone.now())
        context = {"limit": limit, "time_out": time_out, "midnight": midnight}
        context["has_proved_address"] = has_verified_email(request.user)
        return render(request, "player/limits.html", context)
    return redirect("limits")


@transaction.atomic
def _take_a_time_out(request: PlayerRequest) -> None:
    """Start or extend the time-out that the form asks for.

    The form is read again under the wallet's lock, so that a double tap adds its days once.
    """
    form = TimeOutForm(ledger.lock(request.user.pk), request.POST)
    if form.is_out_of_date or not form.is_valid():
        messages.info(request, _("Your time-out had already changed, so nothing more was added."))
        return
    time_outs.begin(request.user.pk, days := form.cleaned_data["days"], is_added=bool(form.end))
    if form.end:
        done = _("Your time-out is extended by %(length)s.")
    else:
        done = _("Your time-out has begun, for %(length)s.")
    messages.success(request, done % {"length": form.LENGTHS[days]})


@player_page
def token_list(request: PlayerRequest) -> HttpResponse:
    if "revoke" in request.POST:
        revoked = [
            each for each in request.user.tokens.all() if str(each.pk) == request.POST["revoke"]
        ]
        for token in revoked:
            token.delete()
            messages.success(request, _("“%(token)s” is revoked.") % {"token": token})
        return redirect("tokens")
    return render(request, "player/tokens.html")


@player_page
@reauthentication_required
def new_token(request: PlayerRequest) -> HttpResponse:
    form, secret = TokenForm(request.POST or None), None
    if form.is_valid():
        try:
            secret = api_tokens.issue(request.user, form.cleaned_data["name"])
        except CannotBeDone as refusal:
            form.add_error(None, str(refusal))
    return render(request, "player/new_token.html", {"form": form, "secret": secret})


@player_page
def close(request: PlayerRequest) -> HttpResponse:
    """Close the account. A member first types their password again, and a guest has none."""
    view = _close if request.user.is_guest else reauthentication_required(_close)
    response: HttpResponse = view(request)
    return response


def _close(request: PlayerRequest) -> HttpResponse:
    form = ClosureForm(request.POST or None)
    if form.is_valid():
        with suppress(CannotBeDone):  # the page says why
            closure.close(request.user.pk)
            if request.user.email and not outbox.has_no_mail_server():
                get_adapter().send_notification_mail(
                    "account/email/closed", request.user, email=request.user.email
                )
            if request.user.is_guest:
                guest_keys.drop(request)
            auth.logout(request)
            messages.success(request, _("Your account is closed, and your details are gone."))
            return redirect("lobby")
    context = {
        "form": form,
        "why_not": closure.reason_cannot_close(request.user),
        "follows_the_address": time_outs.is_tied_to(request.user.email),
    }
    return render(request, "player/close.html", context)
