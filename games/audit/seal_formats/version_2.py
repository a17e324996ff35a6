"""Version 2 of the seal, as docs/audit.md sets it out. It also covers every line of each hand.

Mailed seals were made by this code, so it must never change.
"""

import hashlib
from collections.abc import Iterable, Mapping
from datetime import date

from games.audit.seal_formats import version_1
from games.stored_rows import HandRow, TransferRow


class HourDigest(version_1.HourDigest):
    """The two digests of version 1, and a third of the hands that have more than one line."""

    def __init__(self, table_digests: Mapping[int, str]) -> None:
        super().__init__(table_digests)
        self._draws = hashlib.sha256()

    def add(self, hands: list[HandRow], transfers: list[TransferRow]) -> None:
        super().add(hands, transfers)
        for hand in hands:
            if hand.lines != 1 or hand.draws:
                self._draws.update(f"{hand.id}\t{hand.lines}\t{hand.draws}\n".encode())

    def finish(self) -> list[str]:
        return [*super().finish(), self._draws.hexdigest()]


def seal(day: date, start: int, end: int, seal_before: str, hours: Iterable[list[str]]) -> str:
    """Seal a day. Its start and end are in microseconds, and `hours` has each hour's digests."""
    lines = [["v2", str(day), str(start), str(end), seal_before], *hours]
    return hashlib.sha256("".join("\t".join(line) + "\n" for line in lines).encode()).hexdigest()
