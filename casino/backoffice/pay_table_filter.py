"""The choice of one pay table, in the hand log and in the payout review."""

import django_filters

from games.models import PayTable


class PayTableFilter(django_filters.ModelChoiceFilter):
    def __init__(self) -> None:
        tables = PayTable.objects.order_by("-pk")
        super().__init__(queryset=tables, label="Pay table", empty_label="Any")
