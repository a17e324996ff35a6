"""The event log, as a list that operators can filter and download."""

import django_filters
from django.db.models import QuerySet

from accounts.models import Action, Event
from casino.backoffice import search
from casino.backoffice.record_list import RecordList
from casino.common.filters import DateRangeFilterSet, date_range_filters


class EventFilter(DateRangeFilterSet):
    q = search.text_filter("Operator, player or hand")
    action = django_filters.ChoiceFilter(choices=Action.choices, label="What", empty_label="Any")
    since, until = date_range_filters("made_at")

    def search(self, events: QuerySet[Event], name: str, text: str) -> QuerySet[Event]:
        if text.startswith("adjust:"):
            return events.filter(subject=text)
        if ids := search.hand_ids(text):
            return events.filter(subject__in=map(str, ids))
        return search.of_players(events, text, "actor", "player")


class EventList(RecordList[Event]):
    name = "events"
    filters = EventFilter
    newest_by = "made_at"
    columns = {
        name: name
        for name in ("made_at", "action", "actor", "player", "subject", "reason", "before", "after")
    }

    def get_queryset(self) -> QuerySet[Event]:
        return Event.objects.select_related("actor", "player")
