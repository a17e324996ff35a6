"""The ledger's transfers, as a list that operators can filter and download."""

import django_filters
from django.db.models import QuerySet

from accounts.models import Transfer, TransferKind
from casino.backoffice import search
from casino.backoffice.record_list import RecordList
from casino.common.filters import DateRangeFilterSet, date_range_filters
from games import hand_transfers


class TransferFilter(DateRangeFilterSet):
    q = search.text_filter("Player, hand or key")
    kind = django_filters.ChoiceFilter(
        choices=TransferKind.choices, label="Kind", empty_label="Any"
    )
    since, until = date_range_filters("made_at")

    def search(self, transfers: QuerySet[Transfer], name: str, text: str) -> QuerySet[Transfer]:
        if Transfer.objects.filter(key=text).exists():
            return transfers.filter(key=text)
        if keys := [key for each in search.hand_ids(text) for key in hand_transfers.keys(each)]:
            return transfers.filter(key__in=keys)
        return search.of_players(transfers, text, "wallet__player")


class TransferList(RecordList[Transfer]):
    name = "transfers"
    filters = TransferFilter
    newest_by = "made_at"
    columns = {
        "made_at": "made_at",
        "player": "wallet.player",
        "player_id": "wallet_id",
        **{name: name for name in ("kind", "amount_cents", "balance_after_cents", "key")},
        "display_name": "wallet.player.display_name",
    }

    def get_queryset(self) -> QuerySet[Transfer]:
        return Transfer.objects.prefetch_related("wallet__player")
