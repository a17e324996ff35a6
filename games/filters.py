"""Filtering and paging hands, the same way for the history page, the API and the back office."""

from operator import itemgetter
from typing import NamedTuple

import django_filters
from django.core.validators import RegexValidator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.utils.translation import gettext_lazy as _
from rest_framework.utils.urls import replace_query_param

from core import paging
from core.filters import DateRangeFilterSet, DollarsFilter, date_range_filters
from games import selectors
from games.engine import GAMES
from games.engine.phrases import gettext_noop
from games.models import Hand, PayTable, State, game_choices, on_a_later_line
from games.translation import translated

PAGE_SIZE = 25
# Where games word one code differently, the first game's label is used unless it is too narrow.
CATEGORIES = {
    code: next(rules.labels[code] for rules in GAMES.values() if code in rules.labels)
    for code in (each.value for rules in GAMES.values() for each in rules.categories)
} | {
    "natural_royal_flush": gettext_noop("Natural Royal Flush"),
    "wild_royal_flush": gettext_noop("Wild Royal Flush"),
    # Translators: A pair that is high enough to pay, such as jacks or better.
    "high_pair": gettext_noop("High Pair"),
}
_RESULTS = {
    "won": Q(net_cents__gt=0),
    "even": Q(net_cents=0),
    "lost": Q(net_cents__lt=0),
    **{state: Q(state=state) for state in State.values},
}


def _category_choices() -> list[tuple[str, str]]:
    named = [(code, translated(label)) for code, label in CATEGORIES.items()]
    return sorted(named, key=itemgetter(1))


class HandFilter(DateRangeFilterSet):
    """The filters of every list of hands."""

    game = django_filters.ChoiceFilter(
        choices=game_choices, label=_("Game"), empty_label=_("All games")
    )
    result = django_filters.ChoiceFilter(
        choices=[("won", _("Won")), ("even", _("Stake back")), ("lost", _("Lost")), *State.choices],
        label=_("Result"),
        empty_label=_("Any result"),
        method="by_result",
    )
    since, until = date_range_filters("dealt_at")
    commitment = django_filters.CharFilter(
        label=_("Commitment"),
        validators=[RegexValidator("^[0-9a-f]{64}$", _("Must be 64 hex digits, in lower case."))],
    )

    def by_result(self, hands: QuerySet[Hand], name: str, result: str) -> QuerySet[Hand]:
        return hands.alias(net_cents=selectors.NET_CENTS).filter(_RESULTS[result])


class HistoryFilter(HandFilter):
    """The further filters of the history page. A win is what a hand paid beyond its stake."""

    category = django_filters.ChoiceFilter(
        choices=_category_choices,
        label=_("Kind of hand"),
        empty_label=_("Any hand"),
        method="by_category",
    )
    won = DollarsFilter("net_cents", "gte", label=_("Won at least"), most_cents=10**12)
    sort = django_filters.ChoiceFilter(
        choices=[("win", _("Biggest win first"))],
        label=_("Order"),
        empty_label=_("Newest first"),
        method="by_win",
    )

    def by_category(self, hands: QuerySet[Hand], name: str, category: str) -> QuerySet[Hand]:
        return hands.filter(Q(category=category) | on_a_later_line(category), state=State.SETTLED)

    def by_win(self, hands: QuerySet[Hand], name: str, value: str) -> QuerySet[Hand]:
        return hands.exclude(state=State.OPEN)


class PayTableFilter(django_filters.ModelChoiceFilter):
    def __init__(self) -> None:
        tables = PayTable.objects.order_by("-pk")
        super().__init__(queryset=tables, label="Pay table", empty_label="Any")


class HandPage(NamedTuple):
    hands: list[Hand]
    older_url: str | None
    newer_url: str | None


def page_of_hands(request: HttpRequest, wanted: HandFilter, field: str = "dealt_at") -> HandPage:
    """Give the page that the request's `cursor` names. Raises Http404 if it names none."""
    hands, among, cursor = wanted.qs, wanted.queryset, request.GET.get("cursor", "")
    way, _dot, hand_id = cursor.partition(".")
    if cursor and not (hand_id and way in ("before", "after")):
        raise Http404
    if way == "after":
        found = paging.page_back(hands, field, hand_id, among, PAGE_SIZE)
    else:
        found = paging.page(hands, field, hand_id, among, PAGE_SIZE)

    def link(way: str, hand_id: object) -> str | None:
        url = replace_query_param(request.build_absolute_uri(), "cursor", f"{way}.{hand_id}")
        return url if hand_id else None

    return HandPage(found.rows, link("before", found.older), link("after", found.newer))
