"""The checks of an audit: first each hour apart, then the day as a whole. Nothing here writes."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from casino.common import bulk
from games import stored_rows
from games.audit import days, earlier_days, seal
from games.audit.checks import balances, hand_replay, luck, sealed_days, transfer_matching
from games.audit.hour_tally import HourTally
from games.audit.mailing import quiet_days
from games.audit.models import Finding, Hour, Purpose, Report
from games.audit.reports import notices
from games.audit.reports.highlights import Highlights
from games.audit.tallies import Tally, add, summed
from games.models import PayTable, State


@bulk.without_collecting_cycles()
def examine_hour(hour: Hour, keep_lease: Callable[[], object]) -> list[Finding]:
    """Fill in `hour.result`."""
    pay_tables = list(PayTable.objects.all())
    tables, digest = hand_replay.read_tables(pay_tables), seal.HourDigest(pay_tables)
    scales, board = HourTally(pay_tables, tables), notices.NoticeSummary()
    highlights = Highlights()
    findings: list[Finding] = []
    moved_cents: Counter[str] = Counter()

    for hands, transfers in stored_rows.windows(hour.starts_at, hour.ends_at):
        settled = [hand for hand in hands if hand.state == State.SETTLED]
        faults = list(hand_replay.check_hands(settled, tables))
        faulty = {str(finding.hand_id) for finding in faults}
        findings += [*faults, *hand_replay.check_void_hands(hands)]
        findings += [
            *transfer_matching.check_transfers(hands, transfers),
            *transfer_matching.check_credits(transfers),
        ]
        digest.add(hands, transfers)
        scales.count(settled)
        sound = [hand for hand in settled if hand.id not in faulty] if faulty else settled
        scales.weigh(sound)
        highlights.see(sound)
        board.post(notices.of_play(hands, transfers))
        for transfer in transfers:
            moved_cents[transfer.kind] += transfer.amount_cents
        add(scales.tally, {"transfers": len(transfers)})
        keep_lease()

    tally = scales.tally | {"moved_cents": moved_cents}
    hour.result = {"tally": tally, "notices": board.stored(), "digests": digest.finish()}
    hour.result |= highlights.stored()
    return findings


def examine_day(
    report: Report, keep_lease: Callable[[], object]
) -> tuple[list[Finding], earlier_days.Logs]:
    """Fill in `report.figures` and `report.seal`. Also gives each player's luck that day."""
    tally: Tally = {"games": {}, "players": {}, "moved_cents": {}, "transfers": 0}
    board, highlights, digests = notices.NoticeSummary(), Highlights(), []
    result: Any
    for result in report.hours.order_by("starts_at").values_list("result", flat=True):
        add(tally, result["tally"])
        board.merge(result["notices"])
        highlights.merge(result)
        digests.append(result["digests"])
    board.post(notices.of_the_house(report))

    players, pay_tables = tally.pop("players"), list(PayTable.objects.all())
    overall = summed(stake for game in tally["games"].values() for stake in game["stakes"].values())
    sheet, findings = balances.balance(report, sum(tally["moved_cents"].values()))
    report.figures = {
        **{name: overall.get(name, 0) for name in ("hands", "staked_cents", "paid_cents")},
        **tally,
        **sheet,
        "players": len(players),
        "notices": board.stored(),
        "highlights": highlights.of_the_day(),
        "pay_tables": {str(table.pk): table.digest_of_terms() for table in pay_tables},
    }
    findings += transfer_matching.check_outside_the_day(report)
    findings += hand_replay.check_pay_tables(pay_tables)
    findings += _check_luck(report, players)
    findings += sealed_days.check_guards(report)
    is_sealing = report.purpose == Purpose.SEALING
    # While missed nights are caught up, only the last of them looks back.
    if report.purpose == Purpose.EVERYTHING or (is_sealing and report.date >= days.last_due()):
        findings += sealed_days.check_sealed_days(report, keep_lease)
    if is_sealing:
        quiet_days.note_the_run(report, findings)
    if report.is_of_a_whole_day:
        report.seal = seal.seal_of(report, digests)
        findings += seal.check_seal(report)
    return findings, players


def _check_luck(report: Report, players: earlier_days.Logs) -> Iterator[Finding]:
    # A review holds for this long. After it, the same alarm may be a new episode.
    occasions = {"the day": report.date, "30 days": f"{report.date:%Y-%m}", "all time": ""}
    for window, tally in earlier_days.windows(report, players).items():
        for alarm in luck.alarms(tally, report.figures["wallets"]):
            odds = f"1 in {1 / alarm.chance:,.0f}" if alarm.chance > 1e-12 else "1 in a trillion"
            yield Finding(
                code=alarm.code,
                message=f"{alarm.subject}, over {window}. By chance: at most {odds}.",
                player_id=alarm.player_id,
                expected=alarm.expected,
                found=alarm.found,
                identity=f"{alarm.subject} {window} {occasions[window]}",
            )
