"""The checks of an audit: first each hour apart, then the day as a whole. Nothing here writes."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from accounts.models import Wallet
from games.audit import books, replay, rows, seal
from games.audit.models import Finding, Hour, Purpose, Report
from games.models import PayTable, State


def examine_hour(hour: Hour, keep_lease: Callable[[], object]) -> list[Finding]:
    """Fill in `hour.result`."""
    pay_tables = list(PayTable.objects.all())
    tables, digest = replay.read_tables(pay_tables), seal.HourDigest(pay_tables)
    findings: list[Finding] = []
    games: defaultdict[str, Counter[str]] = defaultdict(Counter)
    moved_cents: Counter[str] = Counter()
    transfer_count = 0

    for hands, transfers in rows.windows(hour.starts_at, hour.ends_at):
        findings += replay.check_hands(hands, tables)
        findings += books.check_transfers(hands, transfers)
        digest.add(hands, transfers)
        for record in (hand.record for hand in hands if hand.state == State.SETTLED):
            totals = games[record.game]
            totals["hands"] += 1
            totals["staked_cents"] += record.stake_cents
            totals["paid_cents"] += record.payout_cents
        for transfer in transfers:
            moved_cents[transfer.kind] += transfer.amount_cents
        transfer_count += len(transfers)
        keep_lease()

    hour.result = {
        "games": games,
        "moved_cents": moved_cents,
        "transfers": transfer_count,
        "digests": digest.finish(),
    }
    return findings


def examine_day(report: Report) -> list[Finding]:
    """Fill in `report.figures` and `report.seal`, from its finished hours."""
    results: list[Any] = list(report.hours.order_by("starts_at").values_list("result", flat=True))
    report.figures = _figures(report, results)
    findings = list(books.check_wallets())
    if report.purpose != Purpose.PROVISIONAL:
        report.seal = seal.seal_of(report, (result["digests"] for result in results))
        findings += seal.check_seal(report)
    return findings


def _figures(report: Report, results: list[Any]) -> dict[str, Any]:
    games: defaultdict[str, Counter[str]] = defaultdict(Counter)
    overall = Counter(hands=0, staked_cents=0, paid_cents=0)
    moved_cents: Counter[str] = Counter()
    for result in results:
        moved_cents.update(result["moved_cents"])
        for game, totals in result["games"].items():
            games[game].update(totals)
            overall.update(totals)
    opening_cents = books.balances_cents(report.starts_at)
    return {
        **overall,
        "games": {game: dict(totals) for game, totals in sorted(games.items())},
        "transfers": sum(result["transfers"] for result in results),
        "wallets": Wallet.objects.count(),
        "opening_cents": opening_cents,
        "moved_cents": dict(moved_cents),
        "closing_cents": opening_cents + moved_cents.total(),
        "open_stakes_cents": books.open_stakes_cents(report.ends_at),
    }
