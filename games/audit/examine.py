"""The checks of an audit: first each hour apart, then the day as a whole. Nothing here writes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from core import bulk
from games import stored_rows
from games.audit import days, empty_days, luck_evidence, old_wording, seal, selectors
from games.audit.checks import (
    balances,
    hand_replay,
    luck,
    meter,
    sealed_days,
    tournaments,
    transfer_matching,
)
from games.audit.models import Finding, Hour, Purpose, Report
from games.audit.reports import notices
from games.audit.reports.highlights import Highlights
from games.audit.tallies import GameTally, Tally
from games.engine import Record
from games.models import PayTable
from games.payouts.expectations import Column, Columns, as_decided_hands
from games.payouts.play_totals import PlayTotals
from games.stored_rows import SETTLED, HandRow, TransferRow


@bulk.without_collecting_cycles()
def examine_hour(hour: Hour, keep_lease: Callable[[], object]) -> list[Finding]:
    """Check an hour's hands and transfers, and put their sums and digests in `hour.result`."""
    pay_tables = list(PayTable.objects.all())
    tables, digest = hand_replay.read_tables(pay_tables), seal.hour_digest(hour.report, pay_tables)
    terms = frozenset((table.pk, table.game, table.digest_of_terms()) for table in pay_tables)
    sums = HourTally(_columns_for(hour.report_id, terms))
    summary, highlights = notices.NoticeSummary(), Highlights()
    findings: list[Finding] = []

    for hands, transfers in stored_rows.windows(hour.starts_at, hour.ends_at):
        settled = [hand for hand in hands if hand.state == SETTLED]
        faults = list(hand_replay.check_hands(settled, tables))
        faulty = {str(finding.hand_id) for finding in faults}
        findings += [*faults, *hand_replay.check_void_hands(hands)]
        findings += transfer_matching.check_transfers(hands, transfers)
        findings += transfer_matching.check_credits(transfers)
        findings += meter.check_rows_dated_elsewhere(transfers, hour)
        sound = [hand for hand in settled if hand.id not in faulty] if faulty else settled
        digest.add(hands, transfers)
        sums.add_transfers(transfers)
        sums.add_money(settled)
        sums.add_odds(sound)
        highlights.add(sound)
        summary.add(notices.of_play(hands, transfers))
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
        "tally": sums.tally.stored(),
        "notices": summary.stored(),
        "digests": digest.finish(),
        **highlights.stored(),
    }
    old_wording.recognise(findings)
    return findings


@lru_cache(maxsize=1)
def _columns_for(report_id: int, terms: frozenset[tuple[int, str, str]]) -> Columns:
    """Keep the pay tables' prices for as long as the report and the terms stay the same."""
    return Columns(wait_for_the_solver=True)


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
    findings += _check_luck(report, players, side_bets)
    findings += sealed_days.check_guards(report)
    is_sealing = report.purpose == Purpose.SEALING
    # While missed nights are caught up, only the last of them checks the sealed days again.
    if report.purpose == Purpose.EVERYTHING or (is_sealing and report.date >= days.last_due()):
        findings += sealed_days.check_sealed_days(report, keep_lease)
    if report.is_of_a_whole_day:
        report.seal = seal.seal_of(report, digests)
        findings += seal.check_seal(report)
    old_wording.recognise(findings)
    if is_sealing:
        empty_days.note_a_run_of_quiet_days(report, findings)
    return findings, players


def _check_luck(
    report: Report, players: selectors.LuckByPlayer, side_bets: Counter[str]
) -> Iterator[Finding]:
    # A review of an alarm holds for that day, that month or for good, according to its window.
    # After that, the same alarm may be a new episode.
    occasions = {"day": report.date, "30_days": f"{report.date:%Y-%m}", "all_time": ""}
    for window, tally in selectors.luck_windows(report, players).items():
        alarms = [*luck.alarms(tally, report.figures["wallets"])]
        if window == "day":
            alarms += luck.side_bet_alarms(side_bets["side_bets"], side_bets["prizes"])
        for alarm in alarms:
            yield Finding.of(
                alarm.fault,
                player_id=alarm.subject.get("player"),
                details={"chance": alarm.chance, **alarm.figures},
                window=window,
                occasion=occasions[window],
                **alarm.subject,
            )


class HourTally:
    def __init__(self, columns: Columns) -> None:
        self.tally, self._columns = Tally(), columns

    def add_transfers(self, transfers: list[TransferRow]) -> None:
        self.tally.transfers += len(transfers)
        for transfer in transfers:
            self.tally.moved_cents[transfer.kind] += transfer.amount_cents

    def add_money(self, settled: list[HandRow]) -> None:
        """Count what every settled hand staked and paid, whether or not it replays."""
        alike: defaultdict[tuple[str, int], list[Record]] = defaultdict(list)
        for hand in settled:
            alike[hand.record.game, hand.record.wager.cents].append(hand.record)
        for (game, wager_cents), records in alike.items():
            play = PlayTotals(
                hands=len(records),
                staked_cents=sum([record.stake_cents for record in records]),
                paid_cents=sum([record.payout_cents for record in records]),
            )
            self.tally.games.setdefault(game, GameTally()).add_play(wager_cents, play)

    def add_odds(self, sound: list[HandRow]) -> None:
        """Add the expectations and the luck of the hands that replay without a fault.

        The other hands are findings already, and their records may hold anything.
        """
        played = [_played(column, hands) for column, hands in self._columns.group(sound)]
        self.tally.add(luck_evidence.weigh(played))


def _played(column: Column, hands: list[HandRow]) -> luck_evidence.PlayedColumn:
    net_cents = [
        line.payout_cents - hand.record.stake_cents // hand.record.lines
        for hand in hands
        for line in hand.record.every_line()
    ]
    player_ids = np.array([hand.player_id for hand in hands])
    decided = as_decided_hands(column, hands)
    return luck_evidence.PlayedColumn(column, decided, player_ids, np.array(net_cents))
