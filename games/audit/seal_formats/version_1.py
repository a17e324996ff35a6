"""Version 1 of the seal, as docs/formats.md sets it out.

Mailed seals were made by this code, so it must never change. It names every field that it
covers, so that a hand can gain a field without breaking an old seal.
"""

import hashlib
from collections.abc import Iterable, Mapping
from datetime import date
from operator import attrgetter

from games.stored_rows import HandRow, TransferRow

_BEFORE_THE_TABLE = attrgetter("id", "player_id", "state", "finished_by_house", "pay_table_id")
_TIMES = attrgetter("dealt_at", "ended_at")
_PLAY = attrgetter(
    *("game", "shuffle_version", "commitment", "client_seed", "server_seed", "unit_cents", "units"),
    *("decision", "dealt", "cards", "dealer_cards", "category", "outcome"),
    *("stake_cents", "payout_cents"),
)
_TRANSFER = attrgetter("key", "wallet_id", "kind", "amount_cents", "balance_after_cents", "made_at")


class HourDigest:
    """The digests of an hour's hands and transfers, which must be added in their order."""

    def __init__(self, table_digests: Mapping[int, str]) -> None:
        self._hands, self._transfers = hashlib.sha256(), hashlib.sha256()
        self._table_digests = table_digests

    def add(self, hands: list[HandRow], transfers: list[TransferRow]) -> None:
        table = self._table_digests.get
        fields = [
            (*_BEFORE_THE_TABLE(hand), table(hand.pay_table_id), *_TIMES(hand), *_PLAY(hand.record))
            for hand in hands
        ]
        self._hands.update(_lines(fields))
        self._transfers.update(_lines([*map(_TRANSFER, transfers)]))

    def finish(self) -> list[str]:
        return [self._hands.hexdigest(), self._transfers.hexdigest()]


def seal(day: date, start: int, end: int, seal_before: str, hours: Iterable[list[str]]) -> str:
    """Seal a day. Its start and end are in microseconds, and `hours` has each hour's digests."""
    lines = [("v1", day, start, end, seal_before), *map(tuple, hours)]
    return hashlib.sha256(b"".join(_lines([line]) for line in lines)).hexdigest()


def _lines(rows: list[tuple[object, ...]]) -> bytes:
    """Join each row's fields with tabs. The rows must be equally long."""
    line = "\t".join(["%s"] * len(rows[0])) + "\n" if rows else ""
    return "".join([line % row for row in rows]).encode()
