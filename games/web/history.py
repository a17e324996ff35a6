"""A player's hands, filtered and paged the same way for the API and for the history page."""

import django_filters
from django import forms
from django.core.validators import RegexValidator
from django.db.models import F, Q, QuerySet
from rest_framework import exceptions, pagination
from rest_framework.request import Request

from games.models import Hand, State, game_choices
from games.web.dates import Dated, between

_RESULTS = {
    "won": Q(payout_cents__gt=F("stake_cents")),
    "even": Q(payout_cents=F("stake_cents")),
    "lost": Q(payout_cents__lt=F("stake_cents")),
    **{state: Q(state=state) for state in State.values},
}


def hands_of(player_id: int) -> QuerySet[Hand]:
    return Hand.objects.filter(player_id=player_id).select_related("pay_table")


class HandFilter(Dated):
    game = django_filters.ChoiceFilter(choices=game_choices, label="Game", empty_label="Both games")
    result = django_filters.ChoiceFilter(
        choices=[("won", "Won"), ("even", "Stake back"), ("lost", "Lost"), *State.choices],
        label="Result",
        empty_label="Any result",
        method="by_result",
    )
    since, until = between("dealt_at")
    commitment = django_filters.CharFilter(
        field_name="commitment",
        label="Commitment",
        validators=[RegexValidator("^[0-9a-f]{64}$", "Must be 64 hex digits, in lower case.")],
    )

    def by_result(self, hands: QuerySet[Hand], name: str, result: str) -> QuerySet[Hand]:
        return hands.filter(_RESULTS[result])


class HandPages(pagination.CursorPagination):
    ordering = ("-dealt_at", "-id")
    page_size = 25

    def page_of(self, hands: QuerySet[Hand], request: Request) -> list[Hand]:
        try:
            return self.paginate_queryset(hands, request) or []
        except (exceptions.NotFound, forms.ValidationError, ValueError, OverflowError):
            raise exceptions.ValidationError(
                {"cursor": ["Use a link that the site gave."]}
            ) from None
