"""The seal: a digest of a day's hands and transfers, chained to the day before.

The format is set out in docs/audit.md. Changing it takes a new version.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta

from games.audit.models import Day, Finding, Purpose, Report
from games.engine import Record
from games.models import PayTable
from games.stored_rows import EPOCH, HandRow, TransferRow

VERSION = 1
_HAND = "\t".join(["%s"] * (len(HandRow._fields) + len(Record._fields))) + "\n"
_TRANSFER = "\t".join(["%s"] * len(TransferRow._fields)) + "\n"


def microseconds(at: datetime) -> int:
    return (at - EPOCH) // timedelta(microseconds=1)


def _line(*fields: object) -> bytes:
    return ("\t".join(map(str, fields)) + "\n").encode()


class HourDigest:
    def __init__(self, pay_tables: Iterable[PayTable]) -> None:
        self._hands = hashlib.sha256()
        self._transfers = hashlib.sha256()
        self._terms = {table.id: table.digest_of_terms() for table in pay_tables}

    def add(self, hands: list[HandRow], transfers: list[TransferRow]) -> None:
        terms = self._terms.get
        lines = [
            _HAND % (*hand[:5], terms(hand.pay_table_id), *hand[5:7], *hand.record)
            for hand in hands
        ]
        self._hands.update("".join(lines).encode())
        self._transfers.update("".join([_TRANSFER % row for row in transfers]).encode())

    def finish(self) -> list[str]:
        return [self._hands.hexdigest(), self._transfers.hexdigest()]


EMPTY_HOUR = HourDigest([]).finish()


def compute(day: Day | Report, seal_before: str, hour_digests: Iterable[list[str]]) -> str:
    bounds = microseconds(day.starts_at), microseconds(day.ends_at)
    digest = hashlib.sha256(_line(f"v{VERSION}", day.date, *bounds, seal_before))
    for digests in hour_digests:
        digest.update(_line(*digests))
    return digest.hexdigest()


def seal_of(report: Report, hour_digests: Iterable[list[str]]) -> str:
    """If the seal before has been deleted, the chain goes on from the copy in its report."""
    eve = report.date - timedelta(days=1)
    sealing = Report.objects.filter(date=eve, purpose=Purpose.SEALING).only("seal")
    before = Day.objects.filter(date=eve).first() or sealing.first()
    return compute(report, before.seal if before else "", hour_digests)


def check_seal(report: Report) -> Iterator[Finding]:
    stored = Day.objects.filter(date=report.date).values_list("seal", flat=True).first()
    for code, expected in (("broken_seal", stored), ("unexpected_seal", report.expected_seal)):
        if expected and expected != report.seal:
            yield mismatch(code, report.date, expected, report.seal)


def mismatch(code: str, day: date, expected: str, found: str) -> Finding:
    source = {"broken_seal": "its stored seal", "unexpected_seal": "the seal given"}[code]
    message = f"The hands and transfers of {day} do not match {source}."
    return Finding(code=code, message=message, expected=expected, found=found)


def as_typed(text: str) -> str:
    """A seal pasted from a mail may have been broken across lines."""
    seal = "".join(text.lower().split())
    if not re.fullmatch("[0-9a-f]{64}", seal):
        raise ValueError("must be the 64 hex digits of a seal")
    return seal
