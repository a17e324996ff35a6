"""The account's own pages: its name, limits, tokens, statement, data and closure."""

from contextlib import suppress
from typing import Any

from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from allauth.account.models import EmailAddress
from allauth.account.utils import has_verified_email
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import guest_keys, outbox
from accounts.access import PlayerRequest, next_page, player_download, player_page
from accounts.api import MeSerializer
from accounts.events import Actor
from accounts.forms.account import (
    ClosureForm,
    DisplayNameForm,
    LimitForm,
    TimeOutForm,
    TokenForm,
    ZoneForm,
)
from accounts.models import Transfer
from accounts.refusals import CannotBeDone, ChangedTooOften, NameLocked, Refusal, format_time
from accounts.selectors import STATEMENT_COLUMNS, personal_data, statement_lines
from accounts.services import closure, credentials, limits, names, profile, refill, time_outs
from accounts.services.email_addresses import send_link
from core import gaming_day, paging
from core.downloads import back_to_the_filters, download, spreadsheet
from core.filters import DateRangeFilterSet, date_range_filters
from core.money import dollars


class StatementFilter(DateRangeFilterSet):
    since, until = date_range_filters("made_at")


@player_page
def account(request: PlayerRequest) -> HttpResponse:
    player = request.user
    is_naming = "display_name" in request.POST
    naming = DisplayNameForm(player, request.POST if is_naming else None)
    zone = {"time_zone": player.time_zone}
    form = ZoneForm(None if is_naming else request.POST or None, initial=zone)
    if naming.is_valid():
        return _rename(request, naming.cleaned_data["display_name"])
    if form.is_valid():
        profile.set_time_zone(player.pk, form.cleaned_data["time_zone"])
        messages.success(request, _("Your time zone is saved."))
        return redirect("account")
    context: dict[str, object] = {
        "naming": naming,
        "form": form,
        "why_not": refill.reason_not_due(player.wallet),
    }
    context["waiting_address"] = player.emailaddress_set.filter(verified=False).first()
    return render(request, "accounts/account.html", context)


def _rename(request: PlayerRequest, name: str) -> HttpResponse:
    try:
        names.rename(request.user.pk, name)
        messages.success(request, _("Your display name is saved."))
    except NameLocked as refusal:
        messages.error(request, str(refusal))
    return redirect("account")


@require_POST
@player_page
def stop_naming(request: PlayerRequest) -> HttpResponse:
    names.hide_from_the_club(Actor(request.user), request.user.pk)
    messages.success(request, _("You are not named in the lobby or on the club page."))
    return redirect(next_page(request))


@require_POST
@player_page
def take_a_refill(request: PlayerRequest) -> HttpResponse:
    try:
        wallet = refill.refill(request.user.pk)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        balance = dollars(wallet.balance_cents)
        messages.success(request, _("Refilled. You have %(balance)s.") % {"balance": balance})
    return redirect("account")


@player_page
def limits_page(request: PlayerRequest) -> HttpResponse:
    try:
        return _show_or_change_limits(request)
    except ChangedTooOften as refusal:
        messages.error(request, str(refusal))
        if "days" not in request.POST:
            messages.info(request, _("You can still halve your limit, or take a time-out."))
        return redirect("limits")


def _show_or_change_limits(request: PlayerRequest) -> HttpResponse:
    sent, player_id = request.POST, request.user.pk
    limit = LimitForm(sent if "amount" in sent else None)
    time_out = TimeOutForm(request.user.wallet, sent if "days" in sent else None)
    if time_out.is_out_of_date or time_out.is_valid():
        _take_a_time_out(request, time_out)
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
        return render(request, "accounts/limits.html", context)
    return redirect("limits")


def _take_a_time_out(request: PlayerRequest, form: TimeOutForm) -> None:
    days = 0 if form.is_out_of_date else form.cleaned_data["days"]
    if not days or not time_outs.begin_once(request.user.pk, days, form.end):
        messages.info(request, _("Your time-out had already changed, so nothing more was added."))
        return
    if form.end:
        done = _("Your time-out is extended by %(length)s.")
    else:
        done = _("Your time-out has begun, for %(length)s.")
    messages.success(request, done % {"length": form.LENGTHS[days]})


@player_page
def token_list(request: PlayerRequest) -> HttpResponse:
    if "revoke" in request.POST:
        if token := credentials.revoke_token(request.user, request.POST["revoke"]):
            messages.success(request, _("“%(token)s” is revoked.") % {"token": token})
        return redirect("tokens")
    return render(request, "accounts/tokens.html")


@player_page
@reauthentication_required
def new_token(request: PlayerRequest) -> HttpResponse:
    form, secret = TokenForm(request.POST or None), None
    if form.is_valid():
        try:
            secret = credentials.issue_token(request.user, form.cleaned_data["name"])
        except CannotBeDone as refusal:
            form.add_error(None, str(refusal))
    return render(request, "accounts/new_token.html", {"form": form, "secret": secret})


@player_page
def close(request: PlayerRequest) -> HttpResponse:
    """Close the account. A member first types their password again, and a guest has none."""
    view = _closure_page if request.user.is_guest else reauthentication_required(_closure_page)
    response: HttpResponse = view(request)
    return response


def _closure_page(request: PlayerRequest) -> HttpResponse:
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
    return render(request, "accounts/close.html", context)


class EmailView(allauth_views.EmailView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Handle the button that sends a link again, and leave the others to allauth."""
        if "action_send" not in request.POST:
            return super().post(request, *args, **kwargs)
        for address in EmailAddress.objects.filter(user=request.user.pk):
            if address.email == request.POST.get("email", "").lower():
                send_link(request, address)
        return redirect("account_email")


def _chosen_transfers(request: PlayerRequest) -> StatementFilter:
    return StatementFilter(request.GET, Transfer.objects.filter(wallet_id=request.user.pk))


@player_page
def statement(request: PlayerRequest) -> HttpResponse:
    wanted = _chosen_transfers(request)
    context: dict[str, object] = {"form": wanted.form}
    if wanted.is_valid():
        found = paging.page(wanted.qs, "made_at", request.GET.get("before"), wanted.queryset)
        context |= {"page": found, "lines": statement_lines(found.rows)}
    return render(request, "accounts/statement.html", context)


@player_download("statement")
def statement_csv(request: PlayerRequest) -> HttpResponseBase:
    wanted = _chosen_transfers(request)
    if not wanted.is_valid():
        return back_to_the_filters(request, "statement")
    chunks = map(statement_lines, paging.chunks(wanted.qs, "made_at"))
    return spreadsheet("statement", STATEMENT_COLUMNS, chunks)


@player_download("account")
def download_personal_data(request: PlayerRequest) -> StreamingHttpResponse:
    with translation.override(None):  # an export is the same in every language
        me = MeSerializer(request.user.wallet).data
    return download("my-casino-data.json", "application/json", personal_data(request.user, me))
