"""The checks of an audit: first each hour apart, then the day as a whole. Nothing here writes."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from core import bulk
from games import stored_rows
from games.audit import days, empty_days, luck_evidence, old_wording, seal, selectors
from games.audit.checks import (
    balances,
    hand_replay,
    luck,
    meter,
    rounds,
    sealed_days,
    tournaments,
    transfer_matching,
)
from games.audit.models import Finding, Hour, Purpose, Report
from games.audit.reports import notices
from games.audit.reports.highlights import Highlights
from games.audit.tallies import Tally
from games.models import PayTable
from games.stored_rows import SETTLED
from games.tables.selectors import round_windows


@bulk.without_collecting_cycles()
def examine_hour(hour: Hour, keep_lease: Callable[[], object]) -> list[Finding]:
    """Check an hour's hands and transfers, and put their sums and digests in `hour.result`."""
    pay_tables = list(PayTable.objects.all())
    tables, digest = hand_replay.read_tables(pay_tables), seal.hour_digest(hour.report, pay_tables)
    tally, summary, highlights = Tally(), notices.NoticeSummary(), Highlights()
    findings: list[Finding] = []

    for hands, transfers in stored_rows.windows(hour.starts_at, hour.ends_at):
        faults = list(hand_replay.check_hands(hands, tables))
        findings += [*faults, *transfer_matching.check_transfers(hands, transfers)]
        findings += meter.check_rows_dated_elsewhere(transfers, hour)
        findings += rounds.check_hands_have_rounds(hands)
        digest.add(hands, transfers)
        settled = [hand for hand in hands if hand.state == SETTLED]
        tally.add_money(settled, transfers)
        # A hand that does not replay is a finding already, and its record may hold anything.
        faulty = {str(finding.hand_id) for finding in faults}
        sound = [hand for hand in settled if hand.id not in faulty]
        tally.add(luck_evidence.weigh_hands(sound))
        highlights.add(sound)
        summary.add(notices.of_play(hands, transfers))
        keep_lease()

    for ended in round_windows(hour.starts_at, hour.ends_at):
        findings += rounds.check_rounds(ended)
        if seal.covers_rounds(hour.report):
            digest.add_rounds(ended)
        keep_lease()

    side_bets = Counter[str]()
    for entries in stored_rows.meter_windows(hour.starts_at, hour.ends_at):
        findings += meter.check_rows(entries)
        if seal.covers_the_meter(hour.report):
            digest.add_meter(entries)
        side_bets.update(meter.sums(entries))
        highlights.add_side_bets(entries)
        summary.add(notices.of_the_meter(entries))
        keep_lease()

    hour.result = {
        "side_bets": side_bets,
        "tally": tally.stored(),
        "notices": summary.stored(),
        "digests": digest.finish(),
        **highlights.stored(),
    }
    old_wording.recognise(findings)
    return findings


def examine_day(
    report: Report, keep_lease: Callable[[], object]
) -> tuple[list[Finding], selectors.LuckByPlayer]:
    """Check the day as a whole, and give the findings and each player's luck that day.

    This also fills in `report.figures` and `report.seal`.
    """
    tally, side_bets = Tally(), Counter[str]()
    summary, highlights, digests = notices.NoticeSummary(), Highlights(), []
    result: Any
    for result in report.hours.order_by("starts_at").values_list("result", flat=True):
        tally.add(Tally.read(result["tally"]))
        side_bets.update(result.get("side_bets", {}))
        summary.merge(result["notices"])
        highlights.merge(result)
        digests.append(result["digests"])
    summary.add(notices.of_the_house(report))

    players, play, pay_tables = tally.players, tally.play, list(PayTable.objects.all())
    sheet, findings = balances.balance(report, tally.moved_cents.total())
    report.figures = {
        "hands": play.hands,
        "staked_cents": play.staked_cents,
        "paid_cents": play.paid_cents,
        **tally.stored(),
        **sheet,
        "players": len(players),  # their luck is kept apart, as `PlayerLuck`
        "notices": summary.stored(),
        "highlights": highlights.of_the_day(),
        "pay_tables": {str(table.pk): table.digest_of_terms() for table in pay_tables},
    }
    if seal.covers_the_meter(report):
        report.figures["meter"], faults = meter.balance(report, side_bets)
        findings += faults
    for tournament in tournaments.of_the_day(report):
        report.figures.setdefault("tournaments", []).append(tournaments.summary(tournament))
        findings += tournaments.check(tournament)
        keep_lease()
    findings += transfer_matching.check_outside_the_day(report)
    findings += hand_replay.check_pay_tables(pay_tables)
    findings += luck.check(report, players, side_bets)
    findings += sealed_days.check_guards(report)
    is_sealing = report.purpose == Purpose.SEALING
    # While missed nights are caught up, only the last of them checks the sealed days again.
    if report.purpose == Purpose.EVERYTHING or (is_sealing and report.date >= days.last_due()):
        findings += sealed_days.check_sealed_days(report, keep_lease)
    if report.is_of_a_whole_day:
        report.seal = seal.seal_of(report, digests)
        findings += sealed_days.check_seal(report)
    old_wording.recognise(findings)
    if is_sealing:
        empty_days.note_a_run(report, findings)
    return findings, players
