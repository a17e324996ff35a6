"""Filters that several lists share."""

from datetime import UTC, datetime
from typing import Any

import django_filters
from django import forms
from django.utils import timezone

from games.models import PayTable
from games.web.dates import DayField


class DateFilter(django_filters.DateFilter):
    field_class = DayField


class MomentField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"})

    def to_python(self, value: Any) -> datetime | None:
        """Django refuses an hour that the clocks repeat or skip. Either reading will do here."""
        zone = timezone.get_current_timezone()
        with timezone.override(UTC):
            moment = super().to_python(value)
        if moment and not 2000 <= moment.year < 9000:
            raise forms.ValidationError("Check the year.")
        return moment and moment.replace(tzinfo=zone)


class MomentFilter(django_filters.Filter):
    field_class = MomentField


class PayTableFilter(django_filters.ModelChoiceFilter):
    def __init__(self) -> None:
        tables = PayTable.objects.order_by("-pk")
        super().__init__(queryset=tables, label="Pay table", empty_label="Any")
