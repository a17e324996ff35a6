"""Prove the jackpot's meter: each row follows from the one before, and from its hand."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Q, Subquery

from casino.common.bulk import UUIDText, batches
from casino.common.microseconds import Microseconds, format_exact_time
from casino.common.money import dollars
from games import hand_transfers
from games.audit.checks import transfer_matching
from games.audit.days import SETTLING_TIME
from games.audit.models import Finding, Hour, Report
from games.engine import GAMES, jackpot, read_cards
from games.engine.caribbean_stud import strength
from games.jackpot.models import Meter, MeterRow
from games.models import Hand
from games.stored_rows import MeterEntry, TransferRow, meter_entries

_START = MeterEntry(
    0,
    0,
    None,
    None,
    "",
    0,
    jackpot.HOUSE_TERMS,
    jackpot.settle("", jackpot.FIRST_METER_CENTS, jackpot.HOUSE_TERMS),
)


def check_rows(entries: list[MeterEntry]) -> Iterator[Finding]:
    """Check some rows of the meter, which must be in order."""
    before = _last_before(number__lt=entries[0].number)
    hands = _hands_of(entries)
    called_for: dict[str, transfer_matching.Movement] = {}
    for entry in entries:
        yield from _check_link(before, entry)
        before, category = entry, ""
        if hand := hands.get(entry.hand_id or ""):
            player_id, dealt_at, category = hand
            if entry.made_at < dealt_at:
                times = format_exact_time(dealt_at), format_exact_time(entry.made_at)
                yield _finding("wrong_meter", entry, "is dated before its hand", *times)
            for key, kind, cents in hand_transfers.for_the_side(
                str(entry.hand_id), entry.movement.payout_cents
            ):
                called_for[key] = player_id, kind, cents, dealt_at
        if entry.player_id != (hand[0] if hand else None) or (not hand and _is_a_bet(entry)):
            message = "is a side bet, but its player has no such hand of Caribbean Stud"
            yield _finding("side_bet_without_hand", entry, message, "its hand", "none")
        else:
            yield from _check_prize(entry, category)
    yield from transfer_matching.check_were_made(called_for, {})


def check_rows_dated_elsewhere(transfers: list[TransferRow], hour: Hour) -> Iterator[Finding]:
    """Check the rows behind an hour's side bets and prizes, if they are not of that hour.

    A row may be a little later than its deal. But one that had been given a date which no audit
    reads would otherwise vouch for any prize.
    """
    of_the_hour = Q(made_at__gte=hour.starts_at, made_at__lt=hour.ends_at)
    its_rows = MeterRow.objects.filter(of_the_hour)
    keys = (row.key for row in transfer_matching.side_transfers_to_look_up(transfers, its_rows))
    for hand_ids in batches([*{*filter(None, map(hand_transfers.hand_id_in, keys))}]):
        for entry in meter_entries(MeterRow.objects.filter(~of_the_hour, hand__in=hand_ids)):
            yield from check_rows([entry])


def _is_a_bet(entry: MeterEntry) -> bool:
    return bool(entry.hand_id or entry.player_id or entry.category)


def _last_before(**limit: int | datetime) -> MeterEntry:
    order = "-number" if "number__lt" in limit else "-made_at"
    rows = MeterRow.objects.filter(**limit).order_by(order, "-number")
    return next(iter(meter_entries(rows[:1])), _START)


def _hands_of(entries: list[MeterEntry]) -> dict[str, tuple[int, int, str]]:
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


def _category(dealt: str) -> str:
    """Name the cards dealt. The replay of the hand proves them, unless it is void."""
    try:
        return strength(read_cards(dealt)).category.value
    except (ValueError, LookupError):
        return "damaged cards"


def _check_link(before: MeterEntry, entry: MeterEntry) -> Iterator[Finding]:
    is_a_bet = _is_a_bet(entry)
    due_cents = before.movement.closing_cents + entry.terms.contribution_cents * is_a_bet
    if entry.number != before.number + 1:
        message = "does not have the next number, so a row is missing"
        yield _finding("missing_contribution", entry, message, before.number + 1, entry.number)
    elif entry.movement.meter_cents != due_cents:
        message = "does not follow from the row before it"
        yield _finding(
            "wrong_meter", entry, message, dollars(due_cents), dollars(entry.movement.meter_cents)
        )
    elif entry.terms_version != before.terms_version + (not is_a_bet) or (
        is_a_bet and entry.terms != before.terms
    ):
        message = "is not under the terms that were in force"
        yield _finding("wrong_meter", entry, message, _terms(before), _terms(entry))
    if entry.made_at < before.made_at:
        times = format_exact_time(before.made_at), format_exact_time(entry.made_at)
        yield _finding("wrong_meter", entry, "is dated before the row before it", *times)


def _terms(entry: MeterEntry) -> str:
    return f"version {entry.terms_version}: {', '.join(map(dollars, entry.terms))}"


def _check_prize(entry: MeterEntry, category: str) -> Iterator[Finding]:
    due, found = jackpot.settle(category, entry.movement.meter_cents, entry.terms), entry.movement
    if entry.category != category:
        message = "does not have the category that the cards make"
        yield _finding("wrong_side_prize", entry, message, category, entry.category)
    elif due.payout_cents != found.payout_cents:
        message = "has a prize that does not follow from the cards and the meter"
        yield _finding(
            "wrong_side_prize",
            entry,
            message,
            dollars(due.payout_cents),
            dollars(found.payout_cents),
        )
    elif due != found:
        message = "leaves the meter at an amount that does not follow from its prize"
        yield _finding("wrong_meter", entry, message, _leaving(due), _leaving(found))


def _leaving(movement: jackpot.Movement) -> str:
    _, _, taken, top_up, closing = map(dollars, movement)
    return f"{taken} taken, {top_up} topped up, {closing} left"


def _finding(code: str, entry: MeterEntry, fault: str, expected: object, found: object) -> Finding:
    return Finding(
        code=code,
        message=f"Row {entry.number} of the jackpot's meter {fault}.",
        hand_id=UUID(entry.hand_id) if entry.hand_id else None,
        player_id=entry.player_id,
        expected=str(expected),
        found=str(found),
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
            Finding(
                code="wrong_meter",
                message="The opening meter and the day's rows do not come to the closing meter.",
                expected=dollars(due_cents),
                found=dollars(closing_cents),
            )
        )
    return sheet | {"opening_cents": opening_cents, "closing_cents": closing_cents}, findings


def _check_the_meter_as_it_stands() -> Iterator[Finding]:
    """Compare the meter with its last row, whose number is read in the same statement."""
    newest = MeterRow.objects.order_by("-number").values("number")[:1]
    meter: Any = Meter.objects.annotate(newest=Subquery(newest)).first()
    if not meter:
        message = "The jackpot's meter is missing. `casino migrate` rebuilds it from its last row."
        yield Finding(code="wrong_meter", message=message, expected="the meter", found="none")
        return
    last = _last_before(number__lt=(meter.newest or 0) + 1)
    due = last.number, last.movement.closing_cents, last.terms_version, last.terms
    if (meter.last_number, meter.cents, meter.terms_version, meter.terms) != due:
        now = last._replace(terms_version=meter.terms_version, terms=meter.terms)
        yield Finding(
            code="wrong_meter",
            message="The jackpot's meter is not as its last row left it.",
            expected=f"{dollars(due[1])} after row {last.number}, under {_terms(last)}",
            found=f"{dollars(meter.cents)} after row {meter.last_number}, under {_terms(now)}",
        )
