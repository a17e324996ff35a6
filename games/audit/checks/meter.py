"""Prove the jackpot's meter: each row follows from the one before, and from its hand."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from django.db.models import Q, Subquery

from core.bulk import UUIDText, batches
from core.microseconds import Microseconds
from games import hand_transfers
from games.audit.checks import transfer_matching
from games.audit.days import SETTLING_TIME
from games.audit.faults import Fault
from games.audit.models import Finding, Hour, Report
from games.engine import GAMES, jackpot, read_cards
from games.engine.caribbean_stud import strength
from games.jackpot.models import Meter, MeterRow
from games.models import Hand
from games.stored_rows import MeterEntry, TransferRow, meter_entries

_START = MeterEntry(  # what the first row follows from
    number=0,
    made_at=0,
    hand_id=None,
    player_id=None,
    category="",
    terms_version=0,
    terms=jackpot.HOUSE_TERMS,
    movement=jackpot.settle("", jackpot.FIRST_METER_CENTS, jackpot.HOUSE_TERMS),
)


def check_rows(entries: list[MeterEntry]) -> Iterator[Finding]:
    """Check some rows of the meter, which must be in order."""
    before = _last_before(number__lt=entries[0].number)
    hands = _hands_of(entries)
    called_for: dict[str, transfer_matching.Movement] = {}
    for entry in entries:
        yield from _check_link(before, entry)
        before = entry
        category: str | None = ""
        if hand := hands.get(entry.hand_id or ""):
            player_id, dealt_at, category = hand
            if entry.made_at < dealt_at:
                yield _finding(Fault.ROW_BEFORE_ITS_HAND, entry, dealt_at, entry.made_at)
            for key, kind, cents in hand_transfers.for_the_side(
                str(entry.hand_id), entry.movement.payout_cents
            ):
                called_for[key] = player_id, kind, cents, dealt_at
        if entry.player_id != (hand[0] if hand else None) or (not hand and _is_a_bet(entry)):
            yield _finding(Fault.SIDE_BET_WITHOUT_HAND, entry)
        else:
            yield from _check_prize(entry, category)
    yield from transfer_matching.check_were_made(called_for, {})


def check_rows_dated_elsewhere(transfers: list[TransferRow], hour: Hour) -> Iterator[Finding]:
    """Check the rows behind an hour's side bets and prizes, if they are not of that hour.

    A row may be a little later than its deal. But one that had been given a date which no audit
    reads would otherwise vouch for any prize.
    """
    of_the_hour = Q(made_at__gte=hour.starts_at, made_at__lt=hour.ends_at)
    keys = (row.key for row in transfers if row.kind in hand_transfers.SIDE_KINDS)
    for hand_ids in batches([*{*filter(None, map(hand_transfers.hand_id_in, keys))}]):
        for entry in meter_entries(MeterRow.objects.filter(~of_the_hour, hand__in=hand_ids)):
            yield from check_rows([entry])


def _is_a_bet(entry: MeterEntry) -> bool:
    return bool(entry.hand_id or entry.player_id or entry.category)


def _last_before(**limit: int | datetime) -> MeterEntry:
    order = "-number" if "number__lt" in limit else "-made_at"
    rows = MeterRow.objects.filter(**limit).order_by(order, "-number")
    return next(iter(meter_entries(rows[:1])), _START)


def _hands_of(entries: list[MeterEntry]) -> dict[str, tuple[int, int, str | None]]:
    """Give the player, the time and the category of each hand that may have a side bet."""
    games = {slug for slug, rules in GAMES.items() if rules.takes_a_side_bet}
    columns = UUIDText("id"), "game", "player", Microseconds("dealt_at"), "dealt"
    return {
        hand_id: (player_id, dealt_at, _category(dealt))
        for ids in batches([entry.hand_id for entry in entries if entry.hand_id])
        for hand_id, game, player_id, dealt_at, dealt in Hand.objects.filter(
            pk__in=ids
        ).values_list(*columns)
        if game in games
    }


def _category(dealt: str) -> str | None:
    """Name the cards dealt, or give None if they are damaged. The hand's replay proves them."""
    try:
        return strength(read_cards(dealt)).category.value
    except (ValueError, LookupError):
        return None


def _check_link(before: MeterEntry, entry: MeterEntry) -> Iterator[Finding]:
    is_a_bet = _is_a_bet(entry)
    due_cents = before.movement.closing_cents + entry.terms.contribution_cents * is_a_bet
    if entry.number != before.number + 1:
        yield _finding(Fault.MISSING_ROW, entry, before.number + 1, entry.number)
    elif entry.movement.meter_cents != due_cents:
        yield _finding(Fault.WRONG_ROW_OPENING, entry, due_cents, entry.movement.meter_cents)
    elif entry.terms_version != before.terms_version + (not is_a_bet) or (
        is_a_bet and entry.terms != before.terms
    ):
        yield _finding(Fault.WRONG_ROW_TERMS, entry, _terms(before), _terms(entry))
    if entry.made_at < before.made_at:
        yield _finding(Fault.ROW_OUT_OF_ORDER, entry, before.made_at, entry.made_at)


def _terms(under: MeterEntry | Meter) -> dict[str, object]:
    return {"version": under.terms_version, "cents": under.terms}


def _check_prize(entry: MeterEntry, category: str | None) -> Iterator[Finding]:
    found = entry.movement
    due = jackpot.settle(category or "", found.meter_cents, entry.terms)
    if entry.category != category:
        yield _finding(Fault.WRONG_SIDE_CATEGORY, entry, category, entry.category)
    elif due.payout_cents != found.payout_cents:
        yield _finding(Fault.WRONG_SIDE_PRIZE, entry, due.payout_cents, found.payout_cents)
    elif due != found:
        yield _finding(Fault.WRONG_ROW_CLOSING, entry, _closing(due), _closing(found))


def _closing(movement: jackpot.Movement) -> dict[str, int]:
    names = "taken_cents", "top_up_cents", "closing_cents"
    return {name: getattr(movement, name) for name in names}


def _finding(
    fault: Fault, entry: MeterEntry, expected: object = None, found: object = None
) -> Finding:
    return Finding.of(
        fault, entry.hand_id, entry.player_id, row=entry.number, expected=expected, found=found
    )


def sums(entries: list[MeterEntry]) -> Counter[str]:
    bets = [entry for entry in entries if _is_a_bet(entry)]
    return Counter(
        side_bets=len(bets),
        prizes=sum(entry.movement.payout_cents > 0 for entry in bets),
        paid_cents=sum(entry.movement.payout_cents for entry in bets),
        contributed_cents=sum(entry.terms.contribution_cents for entry in bets),
        topped_up_cents=sum(entry.movement.top_up_cents for entry in entries),
        taken_cents=sum(entry.movement.taken_cents for entry in entries),
    )


def balance(report: Report, moved: Mapping[str, int]) -> tuple[dict[str, int], list[Finding]]:
    """Give the meter's sheet for the day, and a finding for each way that it does not add up."""
    opening_cents, closing_cents = (
        _last_before(made_at__lt=at).movement.closing_cents
        for at in (report.starts_at, report.ends_at)
    )
    sheet = {name: moved.get(name, 0) for name in sums([])}
    due_cents = (
        opening_cents + sheet["contributed_cents"] + sheet["topped_up_cents"] - sheet["taken_cents"]
    )
    findings = [*_check_the_meter_as_it_stands()]
    if report.begun_at < report.ends_at + SETTLING_TIME:
        # Side bets timed just before the end may have committed after their hour was read.
        closing_cents = due_cents
    elif closing_cents != due_cents:
        findings.append(
            Finding.of(Fault.METER_DOES_NOT_BALANCE, expected=due_cents, found=closing_cents)
        )
    return sheet | {"opening_cents": opening_cents, "closing_cents": closing_cents}, findings


def _check_the_meter_as_it_stands() -> Iterator[Finding]:
    """Compare the meter with its last row, whose number is read in the same statement."""
    newest = MeterRow.objects.order_by("-number").values("number")[:1]
    meter: Any = Meter.objects.annotate(newest=Subquery(newest)).first()
    if not meter:
        yield Finding.of(Fault.MISSING_METER)
        return
    last = _last_before(number__lt=(meter.newest or 0) + 1)
    due = {"row": last.number, "cents": last.movement.closing_cents, "terms": _terms(last)}
    found = {"row": meter.last_number, "cents": meter.cents, "terms": _terms(meter)}
    if found != due:
        yield Finding.of(Fault.CHANGED_METER, expected=due, found=found)
