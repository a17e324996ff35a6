"""A player's hands, filtered and paged the same way for the API and for the history page."""

from operator import itemgetter

import django_filters
from django import forms
from django.core.validators import RegexValidator
from django.db import DataError
from django.db.models import CharField, F, Q, QuerySet
from django.db.models.functions import Cast, Concat
from django.http import QueryDict
from rest_framework import exceptions, pagination
from rest_framework.request import Request

from casino.common.filters import DateRangeFilterSet, DollarsFilter, date_range_filters
from games.engine import GAMES
from games.models import Hand, State, game_choices

CATEGORIES = {each.value: each.label for rules in GAMES.values() for each in rules.categories}
_RESULTS = {
    "won": Q(payout_cents__gt=F("stake_cents")),
    "even": Q(payout_cents=F("stake_cents")),
    "lost": Q(payout_cents__lt=F("stake_cents")),
    **{state: Q(state=state) for state in State.values},
}


def hands_of(player_id: int) -> QuerySet[Hand]:
    return Hand.objects.filter(player_id=player_id).select_related("pay_table")


class HandFilter(DateRangeFilterSet):
    game = django_filters.ChoiceFilter(choices=game_choices, label="Game", empty_label="Both games")
    result = django_filters.ChoiceFilter(
        choices=[("won", "Won"), ("even", "Stake back"), ("lost", "Lost"), *State.choices],
        label="Result",
        empty_label="Any result",
        method="by_result",
    )
    since, until = date_range_filters("dealt_at")
    commitment = django_filters.CharFilter(
        field_name="commitment",
        label="Commitment",
        validators=[RegexValidator("^[0-9a-f]{64}$", "Must be 64 hex digits, in lower case.")],
    )

    def by_result(self, hands: QuerySet[Hand], name: str, result: str) -> QuerySet[Hand]:
        return hands.filter(_RESULTS[result])


class HistoryFilter(HandFilter):
    """What the page adds. A win is what a hand paid beyond its stake."""

    category = django_filters.ChoiceFilter(
        choices=sorted(CATEGORIES.items(), key=itemgetter(1)),
        label="Kind of hand",
        empty_label="Any hand",
        method="by_category",
    )
    won = DollarsFilter("won_cents", "gte", label="Won at least", most_cents=10**12)
    sort = django_filters.ChoiceFilter(
        choices=[("win", "Biggest win first")],
        label="Order",
        empty_label="Newest first",
        method="by_win",
    )

    def __init__(self, data: QueryDict, hands: QuerySet[Hand]) -> None:
        super().__init__(data, hands.alias(won_cents=F("payout_cents") - F("stake_cents")))

    def by_category(self, hands: QuerySet[Hand], name: str, category: str) -> QuerySet[Hand]:
        return hands.filter(category=category, state=State.SETTLED)

    def by_win(self, hands: QuerySet[Hand], name: str, value: str) -> QuerySet[Hand]:
        """A cursor needs one unique value. The large sum gives every win as many digits."""
        digits = Cast(F("won_cents") + 2 * 10**15, CharField())
        place = Concat(digits, Cast("id", CharField()))
        return hands.exclude(state=State.OPEN).annotate(place=place).order_by("-place")


class HandPages(pagination.CursorPagination):
    ordering: tuple[str, ...] = ("-dealt_at", "-id")
    page_size = 25

    def page_of(self, hands: QuerySet[Hand], request: Request) -> list[Hand]:
        self.ordering = tuple(map(str, hands.query.order_by)) or self.ordering
        try:
            return self.paginate_queryset(hands, request) or []
        except (exceptions.NotFound, forms.ValidationError, ValueError, OverflowError, DataError):
            raise exceptions.ValidationError(
                {"cursor": ["Use a link that the site gave."]}
            ) from None
