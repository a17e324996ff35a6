"""Every transfer of a player, with its running balance."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from accounts.models import Transfer, TransferKind
from accounts.player_pages import PlayerRequest, player_download, player_page
from casino.common import paging
from casino.common.downloads import back_to_the_filters, spreadsheet
from casino.common.filters import DateRangeFilterSet, date_range_filters
from games import hand_transfers
from games.engine import GAMES
from games.models import Hand


class StatementLine(NamedTuple):
    made_at: datetime
    kind: str
    amount_cents: int
    balance_after_cents: int
    hand_id: UUID | None
    game: str | None

    @property
    def label(self) -> str:
        return TransferKind(self.kind).label

    @property
    def game_name(self) -> str:
        return GAMES[self.game].name if self.game else ""


class StatementFilter(DateRangeFilterSet):
    since, until = date_range_filters("made_at")


def _wanted(request: PlayerRequest) -> StatementFilter:
    return StatementFilter(request.GET, Transfer.objects.filter(wallet_id=request.user.pk))


def lines(transfers: list[Transfer]) -> list[StatementLine]:
    hand_ids = [hand_transfers.hand_id_in(transfer.key) for transfer in transfers]
    hands = Hand.objects.filter(pk__in=[*filter(None, hand_ids)])
    games: dict[UUID | None, str] = dict(hands.values_list("pk", "game"))
    return [
        StatementLine(
            each.made_at,
            each.kind,
            each.amount_cents,
            each.balance_after_cents,
            hand_id,
            games.get(hand_id),
        )
        for each, hand_id in zip(transfers, hand_ids, strict=True)
    ]


@player_page
def page(request: PlayerRequest) -> HttpResponse:
    wanted = _wanted(request)
    context: dict[str, object] = {"form": wanted.form}
    if wanted.is_valid():
        found = paging.page(wanted.qs, "made_at", request.GET.get("before"), wanted.queryset)
        context |= {"page": found, "lines": lines(found.rows)}
    return render(request, "player/statement.html", context)


@player_download("statement")
def download(request: PlayerRequest) -> HttpResponseBase:
    wanted = _wanted(request)
    if not wanted.is_valid():
        return back_to_the_filters(request, "statement")
    chunks = map(lines, paging.chunks(wanted.qs, "made_at"))
    return spreadsheet("statement", {name: name for name in StatementLine._fields}, chunks)
