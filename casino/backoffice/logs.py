"""The event log and the ledger's transfers, as lists that operators can filter and download."""

import django_filters
from django.db.models import QuerySet

from accounts.backoffice import lists
from accounts.backoffice.lists import RecordList
from accounts.models import Action, Event, Transfer, TransferKind
from core.filters import DateRangeFilterSet, date_range_filters
from games import face_down, hand_transfers
from games.backoffice import hands


class EventFilter(DateRangeFilterSet):
    q = lists.text_filter("Operator, player or hand")
    action = django_filters.ChoiceFilter(choices=Action.choices, label="What", empty_label="Any")
    since, until = date_range_filters("made_at")

    def search(self, events: QuerySet[Event], name: str, text: str) -> QuerySet[Event]:
        if text.startswith("adjust:"):
            return events.filter(subject=text)
        if ids := hands.find_hand_ids(text):
            return events.filter(subject__in=map(str, ids))
        return lists.of_players(events, text, "actor", "player")


class EventList(RecordList[Event]):
    name = "events"
    template_name = "backoffice/events.html"
    filters = EventFilter
    newest_by = "made_at"
    columns = {
        name: name
        for name in ("made_at", "action", "actor", "player", "subject", "reason", "before", "after")
    }

    def get_queryset(self) -> QuerySet[Event]:
        return face_down.other_events().select_related("actor", "player")


class TransferFilter(DateRangeFilterSet):
    q = lists.text_filter("Player, hand or key")
    kind = django_filters.ChoiceFilter(
        choices=TransferKind.choices, label="Kind", empty_label="Any"
    )
    since, until = date_range_filters("made_at")

    def search(self, transfers: QuerySet[Transfer], name: str, text: str) -> QuerySet[Transfer]:
        if transfers.filter(key=text).exists():
            return transfers.filter(key=text)
        if keys := [key for each in hands.find_hand_ids(text) for key in hand_transfers.keys(each)]:
            return transfers.filter(key__in=keys)
        return lists.of_players(transfers, text, "wallet__player")


class TransferList(RecordList[Transfer]):
    name = "transfers"
    template_name = "backoffice/transfers.html"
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
        return face_down.other_transfers().prefetch_related("wallet__player")
