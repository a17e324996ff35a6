"""Check that nothing settled has changed: a guard, a seal, or the rows of a sealed day."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import Action, Event
from core import bulk, guards
from core.microseconds import to_microseconds
from games import stored_rows
from games.audit import days, old_wording, seal
from games.audit.checks import hand_replay, meter, rounds, transfer_matching
from games.audit.faults import Fault
from games.audit.models import Day, Finding, Hour, Purpose, Report
from games.audit.seal_formats import SEAL_FORMATS
from games.models import PayTable
from games.tables.selectors import round_windows

# A night deals older days again, whole days at a time, until it has read this many hands.
RECHECKED_HANDS = 100_000
_HOUR_MICROSECONDS = 3600 * 10**6


class SealedDay(NamedTuple):
    """A day as the report that sealed it saw it."""

    report: Report
    hands: int
    hour_digests: list[list[str]]


def check_guards(report: Report) -> Iterator[Finding]:
    if names := guards.missing():
        yield Finding.of(Fault.MISSING_GUARD, date=report.date, guards=names)
    that_day = Event.objects.filter(made_at__gte=report.starts_at, made_at__lt=report.ends_at)
    for event in that_day.filter(action=Action.GUARDS_PUT_BACK):
        details = {"guards": event.after["guards"]}
        yield Finding.of(Fault.GUARD_PUT_BACK, details=details, event=event.pk)


def check_seal(report: Report) -> Iterator[Finding]:
    """Compare the seal that a report has worked out with the stored one, and with any given."""
    stored = Day.objects.filter(date=report.date).values_list("seal", flat=True).first()
    witnesses = {Fault.BROKEN_SEAL: stored, Fault.UNEXPECTED_SEAL: report.expected_seal}
    for fault, expected in witnesses.items():
        if expected and expected != report.seal:
            yield _mismatch(fault, report, expected, report.seal)


def _mismatch(fault: Fault, report: Report, expected: str, found: str) -> Finding:
    details = {"has_side_bets": seal.covers_the_meter(report)}
    return Finding.of(fault, details=details, date=report.date, expected=expected, found=found)


def check_sealed_days(report: Report, keep_lease: Callable[[], object]) -> list[Finding]:
    """Check the whole chain of seals, and read some or all of the sealed days again.

    This also fills in `report.figures["rechecked"]`.
    """
    is_everything = report.purpose == Purpose.EVERYTHING
    before = date.max if is_everything else report.date
    sealed, stored = _sealed_days(before), Day.objects.filter(date__lt=before).in_bulk()
    findings = [*_check_chain(sealed, stored)]
    chosen = sealed[::-1] if is_everything else _next_in_rotation(sealed)
    for day in chosen:
        found = _recheck(day, stored, keep_lease)
        # A night does not repeat what that day's own report has said.
        findings += found if is_everything else _not_among(day.report.findings.all(), found)
    if sealed or is_everything:
        report.figures["rechecked"] = {
            "sealed_days": len(sealed),
            "days": len(chosen),
            "hands": sum(day.hands for day in chosen),
            "newest": chosen[0].report.date.isoformat() if chosen else None,
            "oldest": chosen[-1].report.date.isoformat() if chosen else None,
        }
    return findings


def _sealed_days(before: date) -> list[SealedDay]:
    """Give the days sealed before this date, oldest first."""
    reports = Report.objects.sealings().finished().filter(date__lt=before).order_by("date")
    hands: dict[int, Any] = dict(reports.values_list("pk", "figures__hands"))
    hours = Hour.objects.filter(report__in=reports).order_by("starts_at")
    digests = defaultdict(list)
    for report_id, pair in hours.values_list("report", "result__digests"):
        digests[report_id].append(pair or [])
    return [
        SealedDay(each, hands.get(each.pk) or 0, digests[each.pk])
        for each in reports.only("date", "starts_at", "ends_at", "seal", "seal_version")
    ]


def _check_chain(sealed: list[SealedDay], stored: dict[date, Day]) -> Iterator[Finding]:
    """Find breaks in the chain of seals.

    Each seal is stored twice, and must follow from its hours and from the seal before it.
    """
    reports = {day.report.date: day.report for day in sealed}
    for unreported in stored.keys() - reports.keys():
        yield Finding.of(Fault.SEAL_WITHOUT_REPORT, date=unreported)
    for report, _, digests in sealed:
        day, eve = stored.get(report.date), report.date - days.ONE_DAY
        # Either copy of the previous seal will do, so that one altered copy is one finding.
        seals_before = [copy.seal for copy in (reports.get(eve), stored.get(eve)) if copy] or [""]
        following = [seal.compute(report, before, digests) for before in seals_before]
        if day is None:
            yield Finding.of(Fault.DELETED_SEAL, date=report.date, expected=report.seal)
        elif day.seal != report.seal:
            yield Finding.of(
                Fault.CHANGED_SEAL, date=day.date, expected=report.seal, found=day.seal
            )
        elif day.seal_version != report.seal_version or day.seal_version not in SEAL_FORMATS:
            yield Finding.of(Fault.WRONG_SEAL_VERSION, date=day.date, found=day.seal_version)
        elif (
            day.seal not in following or seal.compute(day, seals_before[0], digests) != following[0]
        ):
            yield Finding.of(
                Fault.UNCHAINED_SEAL, date=day.date, expected=following[0], found=day.seal
            )


def _next_in_rotation(sealed: list[SealedDay]) -> list[SealedDay]:
    """Choose the sealed days to read again tonight, newest first.

    The choice goes on from where the last night stopped, or starts over.
    """
    newest_first = sealed[::-1]
    if sum(day.hands for day in sealed) <= RECHECKED_HANDS:
        return newest_first
    nights = Report.objects.sealings().finished().filter(figures__has_key="rechecked")
    oldest = nights.order_by("date").values_list("figures__rechecked__oldest", flat=True)
    stopped_at = oldest.last() or ""
    older = [day for day in newest_first if day.report.date.isoformat() < stopped_at]
    chosen, hands = [], 0
    for day in older or newest_first:
        if hands >= RECHECKED_HANDS:
            break
        chosen.append(day)
        hands += day.hands
    return chosen


@bulk.without_collecting_cycles()
def _recheck(
    day: SealedDay, stored: dict[date, Day], keep_lease: Callable[[], object]
) -> list[Finding]:
    """Deal the day's hands again, match its transfers, and compare each hour with its digests."""
    report, pay_tables = day.report, list(PayTable.objects.all())
    tables, start = hand_replay.read_tables(pay_tables), to_microseconds(report.starts_at)
    hours = defaultdict[int, Any](lambda: seal.hour_digest(report, pay_tables))
    findings: list[Finding] = []

    def hour_of(at: int | None) -> int:
        return ((at or 0) - start) // _HOUR_MICROSECONDS

    for hands, transfers in stored_rows.windows(report.starts_at, report.ends_at):
        findings += hand_replay.check_hands(hands, tables)
        findings += transfer_matching.check_transfers(hands, transfers)
        findings += rounds.check_hands_have_rounds(hands)
        for hour, ended in groupby(hands, lambda hand: hour_of(hand.ended_at)):
            hours[hour].add(list(ended), [])
        for hour, made in groupby(transfers, lambda transfer: hour_of(transfer.made_at)):
            hours[hour].add([], list(made))
        if hands:
            keep_lease()
    for entries in stored_rows.meter_windows(report.starts_at, report.ends_at):
        findings += meter.check_rows(entries)
        for hour, rows in groupby(entries, lambda entry: hour_of(entry.made_at)):
            if seal.covers_the_meter(report):
                hours[hour].add_meter(list(rows))

    for some in round_windows(report.starts_at, report.ends_at):
        findings += rounds.check_rounds(some)
        for hour, of_the_hour in groupby(some, lambda each: hour_of(each.ended_at)):
            if seal.covers_rounds(report):
                hours[hour].add_rounds(list(of_the_hour))
        keep_lease()
    count = hour_of(to_microseconds(report.ends_at) - 1) + 1
    digests = [hours[n].finish() for n in range(count)]
    if digests != day.hour_digests:
        before = stored.get(report.date - days.ONE_DAY)
        now = seal.compute(report, before.seal if before else "", digests)
        findings.append(_mismatch(Fault.BROKEN_SEAL, report, report.seal, now))
    return findings


def _not_among(known: QuerySet[Finding], findings: list[Finding]) -> list[Finding]:
    old_wording.recognise(findings)
    fingerprints = set(known.values_list("fingerprint", flat=True)) if findings else set()
    return [finding for finding in findings if finding.fingerprint not in fingerprints]
