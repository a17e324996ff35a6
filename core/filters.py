"""Filters by date, time and amount. Dates are in the time zone of whoever is looking."""

from datetime import UTC, date, datetime, time
from typing import Any

import django_filters
from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_filters.filterset import FilterSet

from core.forms import DollarsField


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"})
    input_formats = ["%Y-%m-%d", "%Y/%m/%d"]
    default_error_messages = {"invalid": _("Write the date as YYYY-MM-DD.")}

    def to_python(self, value: Any) -> date | None:
        """Read a date, and clamp it to years in which any time zone can safely shift it."""
        day = super().to_python(value)
        return day and min(max(day, date(2000, 1, 1)), date(9000, 1, 1))


class WholeDayFilter(django_filters.DateFilter):
    """Compares with the day's first or last moment, which lets the database use its index."""

    field_class = DayField

    def filter(self, qs: QuerySet[Any], value: date | None) -> Any:
        clock = time.min if self.lookup_expr == "gte" else time.max
        zone = timezone.get_current_timezone()
        return super().filter(qs, value and datetime.combine(value, clock, zone))


class DatesForm(forms.Form):
    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", _("This is before the first day."))


class DateRangeFilterSet(FilterSet):
    """A filter set that refuses an `until` date which is before its `since` date."""

    class Meta:
        form = DatesForm


def date_range_filters(field: str) -> tuple[WholeDayFilter, WholeDayFilter]:
    """Make the two filters for the first and the last day of a range."""
    return (
        WholeDayFilter(field, "gte", label=pgettext_lazy("first day", "From")),
        WholeDayFilter(field, "lte", label=pgettext_lazy("last day", "To")),
    )


class DateFilter(django_filters.DateFilter):
    field_class = DayField


class MomentField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"})

    def to_python(self, value: Any) -> datetime | None:
        """Read a time in the current zone, even in an hour that the clocks repeat or skip.

        Django refuses such an hour, but either reading of it will do here.
        """
        zone = timezone.get_current_timezone()
        with timezone.override(UTC):
            moment = super().to_python(value)
        if moment and not 2000 <= moment.year < 9000:
            raise forms.ValidationError(_("Check the year."))
        return moment and moment.replace(tzinfo=zone)


class MomentFilter(django_filters.Filter):
    field_class = MomentField


class DollarsFilter(django_filters.Filter):
    field_class = DollarsField
