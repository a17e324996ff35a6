"""Arguments that several commands share: dates, and an earlier dealing key."""

import re
from datetime import date, timedelta

from django.core.management import CommandParser
from django.utils import timezone

from casino.runtime.environment import path_to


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


def add_key_options(parser: CommandParser) -> None:
    parser.add_argument(
        "--old-key", type=path_to, metavar="FILE", help="the key that open hands were dealt with"
    )
    parser.add_argument(
        "--old-key-lost", action="store_true", help="without that key, void and refund them"
    )
