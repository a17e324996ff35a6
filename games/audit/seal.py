"""The seal: a digest of a day's hands and transfers, chained to the day before."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any

from core.microseconds import to_microseconds
from games.audit.models import Day, Report
from games.audit.seal_formats import SEAL_FORMATS, SEAL_VERSION
from games.models import PayTable


def version_for(day: date) -> int:
    """Give the version that `day` was sealed with, or the newest if it has no seal yet."""
    stored = Day.objects.filter(date=day).values_list("seal_version", flat=True).first()
    return SEAL_VERSION if stored is None else stored


def _format_of(day: Day | Report) -> Any:
    """Give the module for this day's version of the seal.

    A version that does not exist is read as the newest. The audit names it as a finding.
    """
    return SEAL_FORMATS.get(day.seal_version, SEAL_FORMATS[SEAL_VERSION])


def hour_digest(report: Report, pay_tables: Iterable[PayTable] = ()) -> Any:
    """Start the digests of one hour of this report, in the report's version."""
    return _format_of(report).HourDigest(
        {table.id: table.digest_of_terms() for table in pay_tables}
    )


def covers_the_meter(report: Report) -> bool:
    """Say whether the report's day was sealed since there has been a jackpot."""
    return hasattr(_format_of(report).HourDigest, "add_meter")


def covers_rounds(report: Report) -> bool:
    """Say whether the report's day was sealed since there have been shared tables."""
    return hasattr(_format_of(report).HourDigest, "add_rounds")


def compute(day: Day | Report, seal_before: str, hour_digests: Iterable[list[str]]) -> str:
    bounds = to_microseconds(day.starts_at), to_microseconds(day.ends_at)
    return str(_format_of(day).seal(day.date, *bounds, seal_before, hour_digests))


def seal_of(report: Report, hour_digests: Iterable[list[str]]) -> str:
    """Compute the seal of a report's day, chained to the seal of the day before.

    If that seal has been deleted, the chain goes on from the copy in its report.
    """
    eve = report.date - timedelta(days=1)
    sealing = Report.objects.sealings().filter(date=eve).only("seal")
    before = Day.objects.filter(date=eve).first() or sealing.first()
    return compute(report, before.seal if before else "", hour_digests)


def read_typed_seal(text: str) -> str:
    """Read a seal that was typed or pasted. A mail may have broken it across lines."""
    seal = "".join(text.lower().split())
    if not re.fullmatch("[0-9a-f]{64}", seal):
        raise ValueError("must be the 64 hex digits of a seal")
    return seal
