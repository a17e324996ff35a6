"""Check that the wallets, the ledger and the day before agree."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Case, OuterRef, Subquery, Sum, When
from django.db.models.functions import Coalesce

from accounts.models import Transfer, Wallet
from core.bulk import batches
from games.audit.days import ONE_DAY, SETTLING_TIME
from games.audit.faults import Fault
from games.audit.models import Finding, Purpose, Report
from games.models import WAGER_CENTS, Hand

# Each wallet's whole past is summed on one night in this many, or every night on a small site.
NIGHTS_IN_A_ROTATION = 30
TRANSFERS_OF_A_SMALL_SITE = 200_000


class WalletSums(NamedTuple):
    """A wallet's balance now, and the sums of its transfers on each side of the day's bounds."""

    player_id: int
    balance_cents: int
    before_start_cents: int
    since_start_cents: int
    since_end_cents: int

    @property
    def ledger_cents(self) -> int:
        return self.before_start_cents + self.since_start_cents


def balance(report: Report, moved_cents: int) -> tuple[dict[str, int], list[Finding]]:
    """Give the day's balance sheet, and a finding for each way in which it does not add up.

    The opening balances come from the ledger, and the closing ones from the wallets.
    """
    carried_cents = _carried_over_cents(report)
    wallets = _sum_wallets(report, carried_cents)
    opening_cents = sum(each.before_start_cents for each in wallets)
    closing_cents = sum(each.balance_cents - each.since_end_cents for each in wallets)
    findings = [
        _amount_finding(
            report, Fault.WRONG_BALANCE, each.ledger_cents, each.balance_cents, each.player_id
        )
        for each in wallets
        if each.balance_cents != each.ledger_cents
    ]

    if carried_cents is not None and carried_cents != opening_cents:
        findings.append(_amount_finding(report, Fault.CHANGED_PAST, carried_cents, opening_cents))

    due_cents = opening_cents + moved_cents
    if report.begun_at < report.ends_at + SETTLING_TIME:
        # Bets timed just before the end may have committed after their hour was read.
        closing_cents = due_cents
    elif closing_cents != due_cents:
        findings.append(
            _amount_finding(report, Fault.BOOKS_DO_NOT_BALANCE, due_cents, closing_cents)
        )
    return {
        "wallets": len(wallets),
        "opening_cents": opening_cents,
        "closing_cents": closing_cents,
        "open_stakes_cents": _open_stakes_cents(report.ends_at),
    }, findings


def _sum_wallets(report: Report, carried_cents: int | None) -> list[WalletSums]:
    """Sum every wallet, reading no more of the past than is needed.

    The balance after a wallet's last transfer before the day stands in for its whole past. That is
    summed after all if anything then disagrees, if it lately did, or if it is the wallet's turn.
    """
    earlier = Transfer.objects.filter(wallet=OuterRef("pk"), made_at__lt=report.starts_at)
    last_balance = Subquery(earlier.order_by("-made_at", "-id").values("balance_after_cents")[:1])
    player_ids = list(Wallet.objects.values_list("pk", flat=True))
    wallets = _read_wallets(report, player_ids, Coalesce(last_balance, 0))

    opening_cents = sum(each.before_start_cents for each in wallets.values())
    is_small = not Transfer.objects.filter(id__gt=TRANSFERS_OF_A_SMALL_SITE).exists()
    sums_all = (
        is_small
        or report.purpose == Purpose.EVERYTHING
        or carried_cents not in (None, opening_cents)
    )
    lately = Finding.objects.filter(code="wrong_balance", report__date__gte=report.date - ONE_DAY)
    were_wrong = set(lately.values_list("player_id", flat=True))
    to_sum = [
        player_id
        for player_id, each in wallets.items()
        if sums_all
        or player_id in were_wrong
        or each.balance_cents != each.ledger_cents
        or (player_id - report.date.toordinal()) % NIGHTS_IN_A_ROTATION == 0
    ]
    wallets |= _read_wallets(report, to_sum, _moved(made_at__lt=report.starts_at))
    return list(wallets.values())


def _read_wallets(
    report: Report, player_ids: list[int], before_start: Coalesce
) -> dict[int, WalletSums]:
    """Sum each wallet in the statement that reads it, so that play going on cannot mislead."""
    since = _moved(made_at__gte=report.starts_at), _moved(made_at__gte=report.ends_at)
    wallets = Wallet.objects.values_list("pk", "balance_cents", before_start, *since)
    return {
        row[0]: WalletSums(*row)
        for ids in batches(player_ids)
        for row in wallets.filter(pk__in=ids)
    }


def _carried_over_cents(report: Report) -> int | None:
    """Give the ledger's total when the day before was sealed. The first day starts from nothing."""
    before = Report.objects.sealings().filter(date=report.date - ONE_DAY)
    if figures := before.values_list("figures", flat=True).first():
        return int(figures["opening_cents"] + sum(figures["moved_cents"].values()))
    return 0 if report.is_of_a_whole_day else None


def _moved(**when: datetime) -> Coalesce:
    transfers = Transfer.objects.filter(wallet=OuterRef("pk"), **when).values("wallet")
    return Coalesce(Subquery(transfers.annotate(cents=Sum("amount_cents")).values("cents")), 0)


def _amount_finding(
    report: Report, fault: Fault, expected: int, found: int, player_id: int | None = None
) -> Finding:
    """Make a finding for an amount that is wrong, identified by how far off it is.

    As play goes on both amounts change, but the same fault keeps the same difference.
    """
    details = {"date": report.date, "expected": expected, "found": found}
    return Finding.of(fault, None, player_id, details, off_cents=found - expected)


def _open_stakes_cents(at: datetime) -> int:
    """Sum the wagers of the hands that were open at `at`, and any bets that a table had taken.

    The query is a union of two parts, so that each can use an index.
    """
    staked = Case(When(decided_at__lt=at, then="stake_cents"), default=WAGER_CENTS)
    dealt = Hand.objects.filter(dealt_at__lt=at).values_list("id", staked)
    hands = dealt.filter(ended_at=None).union(dealt.filter(ended_at__gte=at))
    return sum(cents for _, cents in hands)
