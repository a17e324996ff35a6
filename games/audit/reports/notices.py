"""A report's notices: things that are not faults, but that an operator should know of."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from heapq import nlargest
from typing import Any, NamedTuple

from django.conf import settings

from accounts.models import Action, Event, TransferKind
from core.microseconds import to_microseconds
from core.money import dollars
from games.audit import days, wording
from games.audit.models import Report
from games.models import PayTable
from games.stored_rows import VOID, HandRow, MeterEntry, TransferRow

LISTED = 5
OF_THE_PRESENT = -1  # the size that marks a notice as about the present, not the audited day


class Notice(NamedTuple):
    code: str
    size: int
    values: dict[str, Any] | str

    def rank(self) -> tuple[object, ...]:
        """Order notices by size, and those of one size as their values are printed."""
        if isinstance(self.values, str):  # from an hour that version 0.2 audited
            return (self.size,)
        others = (
            str(self.values.get(name)) for name in ("is_from_the_meter", "player", "hand", "key")
        )
        return self.size, dollars(self.values.get("amount_cents", 0)), *others


def of_play(hands: list[HandRow], transfers: list[TransferRow]) -> Iterator[Notice]:
    large_cents, adjustment = settings.CASINO_LARGE_WIN_CENTS, TransferKind.ADJUSTMENT
    for hand in hands:
        if hand.state == VOID:
            yield _of_hand("void", hand)
        if (total := hand.record.total).is_a_win and total.payout_cents >= large_cents:
            yield _of_hand("large_win", hand)
        if hand.finished_by_house:
            yield _of_hand("finished_by_house", hand)
    for row in transfers:
        if row.kind == adjustment:
            values = {"amount_cents": row.amount_cents, "player": row.wallet_id, "key": row.key}
            yield Notice("adjustment", abs(row.amount_cents), values)


def _of_hand(code: str, hand: HandRow) -> Notice:
    staked, paid = hand.record.total
    values = {"paid_cents": paid, "amount_cents": staked, "player": hand.player_id, "hand": hand.id}
    return Notice(code, paid, values)


def of_the_meter(entries: list[MeterEntry]) -> Iterator[Notice]:
    for entry in entries:
        if cents := entry.movement.payout_cents:
            values = {"amount_cents": cents, "player": entry.player_id, "hand": entry.hand_id}
            values["is_from_the_meter"] = bool(entry.movement.taken_cents)
            yield Notice("side_prize", cents, values)
        elif not entry.hand_id:
            yield Notice("side_terms", entry.terms_version, {"version": entry.terms_version})


def of_the_house(report: Report) -> Iterator[Notice]:
    day = report.starts_at, report.ends_at
    for table in PayTable.objects.filter(published_at__gte=day[0], published_at__lt=day[1]):
        if PayTable.objects.filter(game=table.game, pk__lt=table.pk).exists():
            yield Notice("pay_table", table.pk, {"game": table.game, "pay_table": table.pk})
    events = Event.objects.filter(made_at__gte=day[0], made_at__lt=day[1])
    reissues = Action.RESTORED, Action.REKEYED, Action.SECRET_KEY_CHANGED
    for event in events.filter(action__in=reissues):
        values = {"action": event.action, "at": to_microseconds(event.made_at)}
        yield Notice("reissue", event.pk, values)
    for event in events.filter(action=Action.AMOUNTS_CHANGED):
        values = {name: event.after[name] for name in ("grant_cents", "refill_cents")}
        yield Notice("amounts", event.pk, values)
    for event in events.filter(action=Action.CLOCK_REWOUND):
        at, first = to_microseconds(event.made_at), event.after.get("first_day_unsealed")
        yield Notice("clock", event.pk, {"is_rewound": True, "at": at, "unsealed": first})
    if until := days.records_ahead_until():
        values = {"is_rewound": False, "at": to_microseconds(until), "unsealed": None}
        yield Notice("clock", OF_THE_PRESENT, values)


class NoticeSummary:
    """A count of every notice, with the largest few of each kind."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.largest: defaultdict[str, list[Notice]] = defaultdict(list)

    def add(self, notices: Iterable[Notice]) -> None:
        for notice in notices:
            self.counts[notice.code] += 1
            self._keep(notice)

    def _keep(self, notice: Notice) -> None:
        alike = [*self.largest[notice.code], notice]
        self.largest[notice.code] = nlargest(LISTED, alike, key=Notice.rank)

    def merge(self, stored: list[dict[str, Any]]) -> None:
        for kind in stored:
            self.counts[kind["code"]] += kind["count"]
            for size, values in kind["largest"]:
                self._keep(Notice(kind["code"], size, values))

    def stored(self) -> list[dict[str, Any]]:
        return [
            {
                "code": code,
                "count": self.counts[code],
                "largest": [[size, values] for _, size, values in self.largest[code]],
            }
            for code in wording.NOTICES
            if self.counts[code]
        ]
