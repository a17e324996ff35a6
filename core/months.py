"""A calendar month, as a value."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self

from django.utils import dateformat


@dataclass(frozen=True, order=True)
class Month:
    first_day: date

    @classmethod
    def of(cls, day: date) -> Self:
        return cls(day.replace(day=1))

    @classmethod
    def read(cls, text: str) -> Self:
        if found := re.fullmatch(r"([1-9][0-9]{3})[-/.](0?[1-9]|1[0-2])", text):
            return cls(date(int(found[1]), int(found[2]), 1))
        raise ValueError("must be a month, as YYYY-MM")

    def __str__(self) -> str:
        return f"{self.first_day:%Y-%m}"

    @property
    def name(self) -> str:
        return dateformat.format(self.first_day, "F Y")

    @property
    def last_day(self) -> date:
        return self.first_day.replace(day=monthrange(self.first_day.year, self.first_day.month)[1])

    @property
    def previous(self) -> Self:
        return self.of(self.first_day - timedelta(days=1))
