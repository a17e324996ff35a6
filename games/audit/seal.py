"""The seal: a digest of a day's hands and transfers, chained to the day before.

The format is set out in docs/audit.md. Changing it takes a new version.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta

from games.audit.models import Day, Finding, Report
from games.audit.rows import HandRow, TransferRow
from games.models import PayTable

VERSION = 1
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def _microseconds(at: datetime | None) -> int | None:
    return (at - _EPOCH) // _MICROSECOND if at else None


def _line(*fields: object) -> bytes:
    return ("\t".join(map(str, fields)) + "\n").encode()


class HourDigest:
    def __init__(self, pay_tables: Iterable[PayTable]) -> None:
        self._hands = hashlib.sha256()
        self._transfers = hashlib.sha256()
        self._terms = {
            table.id: hashlib.sha256(
                json.dumps(table.terms, sort_keys=True, separators=(",", ":")).encode()
            ).hexdigest()
            for table in pay_tables
        }

    def add(self, hands: list[HandRow], transfers: list[TransferRow]) -> None:
        for hand in hands:
            table = hand.pay_table_id, self._terms.get(hand.pay_table_id)
            times = _microseconds(hand.dealt_at), _microseconds(hand.ended_at)
            self._hands.update(
                _line(hand.id, hand.player_id, hand.state, *table, *times, *hand.record)
            )
        for *fields, made_at in transfers:
            self._transfers.update(_line(*fields, _microseconds(made_at)))

    def finish(self) -> list[str]:
        return [self._hands.hexdigest(), self._transfers.hexdigest()]


def seal_of(report: Report, hour_digests: Iterable[list[str]]) -> str:
    before = Day.objects.filter(date=report.date - timedelta(days=1)).first()
    bounds = _microseconds(report.starts_at), _microseconds(report.ends_at)
    digest = hashlib.sha256(
        _line(f"v{VERSION}", report.date, *bounds, before.seal if before else "")
    )
    for digests in hour_digests:
        digest.update(_line(*digests))
    return digest.hexdigest()


def check_seal(report: Report) -> Iterator[Finding]:
    stored = Day.objects.filter(date=report.date).values_list("seal", flat=True).first()
    for code, source, expected in (
        ("broken_seal", "its stored seal", stored),
        ("unexpected_seal", "the seal given", report.expected_seal),
    ):
        if expected and expected != report.seal:
            message = f"The hands and transfers of {report.date} do not match {source}."
            yield Finding(code=code, message=message, expected=expected, found=report.seal)
