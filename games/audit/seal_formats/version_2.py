"""Version 2 of the seal, as docs/formats.md sets it out. It adds lines, and the jackpot's meter.

Mailed seals were made by this code, so it must never change.
"""

import hashlib
from collections.abc import Iterable, Mapping
from datetime import date
from operator import attrgetter

from games.audit.seal_formats import version_1
from games.stored_rows import HandRow, MeterEntry, TransferRow

_METER_ROW = attrgetter(
    *("number", "made_at", "hand_id", "player_id", "category", "terms_version"),
    *("terms.contribution_cents", "terms.floor_cents", "terms.four_of_a_kind_cents"),
    *("terms.full_house_cents", "terms.flush_cents", "movement.meter_cents"),
    *("movement.payout_cents", "movement.taken_cents", "movement.top_up_cents"),
    "movement.closing_cents",
)


class HourDigest(version_1.HourDigest):
    """The two digests of version 1, one of the hands on several lines, and one of the meter."""

    def __init__(self, table_digests: Mapping[int, str]) -> None:
        super().__init__(table_digests)
        self._draws, self._meter = hashlib.sha256(), hashlib.sha256()

    def add(self, hands: list[HandRow], transfers: list[TransferRow]) -> None:
        super().add(hands, transfers)
        for hand in hands:
            lines, draws = hand.record.lines, hand.record.draws
            if lines != 1 or draws:
                self._draws.update(f"{hand.id}\t{lines}\t{draws}\n".encode())

    def add_meter(self, entries: list[MeterEntry]) -> None:
        for entry in entries:
            self._meter.update(("\t".join(map(str, _METER_ROW(entry))) + "\n").encode())

    def finish(self) -> list[str]:
        return [*super().finish(), self._draws.hexdigest(), self._meter.hexdigest()]


def seal(day: date, start: int, end: int, seal_before: str, hours: Iterable[list[str]]) -> str:
    """Seal a day. Its start and end are in microseconds, and `hours` has each hour's digests."""
    lines = [["v2", str(day), str(start), str(end), seal_before], *hours]
    return hashlib.sha256("".join("\t".join(line) + "\n" for line in lines).encode()).hexdigest()
