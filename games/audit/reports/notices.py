"""A report's notices: things that are not faults, but that an operator should know of."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import timezone

from accounts.models import Action, Event, TransferKind
from casino.common.money import dollars, signed_dollars
from games.audit import wrong_clock
from games.audit.models import Report
from games.models import PayTable
from games.stored_rows import VOID, HandRow, MeterEntry, TransferRow

LISTED = 5
OF_THE_PRESENT = -1  # the size that marks a notice as about the present, not the audited day
TITLES = {
    "side_prize": "Side prizes",
    "large_win": "Large wins",
    "adjustment": "Adjustments",
    "pay_table": "New pay tables",
    "side_terms": "New amounts for the side bet",
    "amounts": "New starting and refill amounts",
    "reissue": "Restores and changes of key",
    "clock": "A wrong clock",
    "void": "Void hands",
    "finished_by_house": "Hands finished by the house",
}


class Notice(NamedTuple):
    code: str
    size: int
    text: str


def of_play(hands: list[HandRow], transfers: list[TransferRow]) -> Iterator[Notice]:
    large_cents, adjustment = settings.CASINO_LARGE_WIN_CENTS, TransferKind.ADJUSTMENT
    for hand in hands:
        if hand.state == VOID:
            yield _of_hand("void", hand)
        if hand.total.is_a_win_of(large_cents):
            yield _of_hand("large_win", hand)
        if hand.finished_by_house:
            yield _of_hand("finished_by_house", hand)
    for row in transfers:
        if row.kind == adjustment:
            text = f"{signed_dollars(row.amount_cents)} for player {row.wallet_id}, as {row.key}"
            yield Notice("adjustment", abs(row.amount_cents), text)


def _of_hand(code: str, hand: HandRow) -> Notice:
    staked, paid = hand.total
    text = f"{dollars(paid)} on {dollars(staked)} to player {hand.player_id}, hand {hand.id}"
    return Notice(code, paid, text)


def of_the_meter(entries: list[MeterEntry]) -> Iterator[Notice]:
    for entry in entries:
        if cents := entry.movement.payout_cents:
            source = "the meter" if entry.movement.taken_cents else "the house"
            text = (
                f"{dollars(cents)} from {source} to player {entry.player_id}, hand {entry.hand_id}"
            )
            yield Notice("side_prize", cents, text)
        elif not entry.hand_id:
            text = f"Version {entry.terms_version} was published"
            yield Notice("side_terms", entry.terms_version, text)


def of_the_house(report: Report) -> Iterator[Notice]:
    day = report.starts_at, report.ends_at
    for table in PayTable.objects.filter(published_at__gte=day[0], published_at__lt=day[1]):
        if PayTable.objects.filter(game=table.game, pk__lt=table.pk).exists():
            yield Notice("pay_table", table.pk, f"{table} was published")
    events = Event.objects.filter(made_at__gte=day[0], made_at__lt=day[1])
    for event in events.filter(
        action__in=[Action.RESTORED, Action.REKEYED, Action.SECRET_KEY_CHANGED]
    ):
        yield Notice(
            "reissue", event.pk, f"{event} at {timezone.localtime(event.made_at):%H:%M %Z}"
        )
    for event in events.filter(action=Action.AMOUNTS_CHANGED):
        grant, refill = (dollars(event.after[name]) for name in ("grant_cents", "refill_cents"))
        yield Notice("amounts", event.pk, f"A start of {grant}, and a refill to {refill}")
    for event in events.filter(action=Action.CLOCK_REWOUND):
        first = event.after.get("first_day_unsealed")
        seals = (
            f". Seals mailed before that, for days from {first} on, no longer hold" if first else ""
        )
        at = f"{timezone.localtime(event.made_at):%H:%M %Z}"
        yield Notice("clock", event.pk, f"Records dated in the future were rewound at {at}{seals}")
    if until := wrong_clock.records_ahead_until():
        text = f"The records go on to {timezone.localtime(until):%Y-%m-%d %H:%M %Z}"
        yield Notice("clock", OF_THE_PRESENT, f"{text}. `casino clock` says what to do")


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
        self.largest[notice.code] = sorted([*self.largest[notice.code], notice], reverse=True)[
            :LISTED
        ]

    def merge(self, stored: list[dict[str, Any]]) -> None:
        for kind in stored:
            self.counts[kind["code"]] += kind["count"]
            for size, text in kind["largest"]:
                self._keep(Notice(kind["code"], size, text))

    def stored(self) -> list[dict[str, Any]]:
        return [
            {
                "code": code,
                "title": title,
                "count": self.counts[code],
                "largest": [[size, text] for _, size, text in self.largest[code]],
            }
            for code, title in TITLES.items()
            if self.counts[code]
        ]
