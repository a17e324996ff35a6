"""Every transfer of a player, with its running balance."""

from types import SimpleNamespace

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from accounts.models import Transfer
from games import entries
from games.web import keyset
from games.web.dates import Dated, between
from games.web.downloads import spreadsheet
from games.web.signed_in import PlayerRequest, player_page

COLUMNS = ("made_at", "kind", "amount_cents", "balance_after_cents", "hand_id")


class StatementFilter(Dated):
    since, until = between("made_at")


def _wanted(request: PlayerRequest) -> StatementFilter:
    return StatementFilter(request.GET, Transfer.objects.filter(wallet_id=request.user.pk))


def line(transfer: Transfer) -> SimpleNamespace:
    stored = {name: getattr(transfer, name) for name in COLUMNS[:-1]}
    return SimpleNamespace(**stored, hand_id=entries.hand_id_in(transfer.key))


@player_page
def page(request: PlayerRequest) -> HttpResponse:
    wanted = _wanted(request)
    rows = (
        keyset.page(wanted.qs, "made_at", request.GET.get("before"), wanted.queryset)
        if wanted.is_valid()
        else None
    )
    return render(request, "player/statement.html", {"form": wanted.form, "page": rows})


@player_page
def download(request: PlayerRequest) -> HttpResponseBase:
    wanted = _wanted(request)
    if not wanted.is_valid():
        return page(request)
    lines = (map(line, chunk) for chunk in keyset.chunks(wanted.qs, "made_at"))
    return spreadsheet("statement", {name: name for name in COLUMNS}, lines)
