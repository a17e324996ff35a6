"""Version 3 of the seal, as docs/formats.md sets it out. It adds shared tables and their rounds.

Mailed seals were made by this code, so it must never change.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from datetime import date
from operator import attrgetter

from games.audit.seal_formats import version_2
from games.stored_rows import HandRow, TransferRow
from games.tables.selectors import RoundRow

_AT_A_TABLE = attrgetter("id", "record.seat", "decided_at", "record.table_seeds")
_ROUND = attrgetter(
    *("table_id", "number", "state", "pay_table_id", "dealt_at", "ended_at"),
    *("shuffle_version", "commitment", "server_seed", "dealer_cards"),
)


class HourDigest(version_2.HourDigest):
    """The four digests of version 2, one of the hands at shared tables, and one of their rounds."""

    def __init__(self, table_digests: Mapping[int, str]) -> None:
        super().__init__(table_digests)
        self._seats, self._rounds = hashlib.sha256(), hashlib.sha256()

    def add(self, hands: list[HandRow], transfers: list[TransferRow]) -> None:
        super().add(hands, transfers)
        for fields in map(_AT_A_TABLE, hands):
            if fields[1:] != (None, None, None):
                self._seats.update(_line(fields))

    def add_rounds(self, rounds: list[RoundRow]) -> None:
        for each in rounds:
            lists = each.seed_hashes, each.left_out
            as_json = (json.dumps(part, sort_keys=True, separators=(",", ":")) for part in lists)
            self._rounds.update(_line((*_ROUND(each), *as_json)))

    def finish(self) -> list[str]:
        return [*super().finish(), self._seats.hexdigest(), self._rounds.hexdigest()]


def seal(day: date, start: int, end: int, seal_before: str, hours: Iterable[list[str]]) -> str:
    """Seal a day. Its start and end are in microseconds, and `hours` has each hour's digests."""
    lines: list[Iterable[object]] = [("v3", day, start, end, seal_before), *hours]
    return hashlib.sha256(b"".join(map(_line, lines))).hexdigest()


def _line(fields: Iterable[object]) -> bytes:
    return ("\t".join(map(str, fields)) + "\n").encode()
