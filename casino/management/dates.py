"""Dates as they are typed on the command line."""

import re
from datetime import date, timedelta

from django.utils import timezone


def read_written_date(text: str) -> date:
    try:
        day = date.fromisoformat(re.sub("[/.]", "-", text))
    except ValueError:
        day = date.min
    if day.year < 2000:
        raise ValueError("must be a date from 2000 on, as YYYY-MM-DD")
    return day


def read_date(text: str) -> date:
    days_ago = {"today": 0, "yesterday": 1}.get(text.lower())
    if days_ago is None:
        return read_written_date(text)
    return timezone.localdate() - timedelta(days=days_ago)
