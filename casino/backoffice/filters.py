"""Filters that several lists share."""

import django_filters

from accounts.fields import DollarsField
from games.models import PayTable
from games.web.dates import DayField


class DateFilter(django_filters.DateFilter):
    field_class = DayField


class DollarsFilter(django_filters.Filter):
    field_class = DollarsField


class PayTableFilter(django_filters.ModelChoiceFilter):
    def __init__(self) -> None:
        tables = PayTable.objects.order_by("-pk")
        super().__init__(queryset=tables, label="Pay table", empty_label="Any")
