"""Check that the wallets, the ledger and the day before agree."""

from datetime import datetime, timedelta

from django.db.models import OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce

from accounts.models import Transfer, Wallet
from casino.common.bulk import batches
from casino.common.money import dollars
from games.audit.days import SETTLING_TIME
from games.audit.models import Finding, Purpose, Report
from games.models import WAGER_CENTS, Hand


def balance(report: Report, moved_cents: int) -> tuple[dict[str, int], list[Finding]]:
    """Give the day's balance sheet, and a finding for each way in which it does not add up.

    The opening balances come from the ledger, and the closing ones from the wallets. Each wallet is
    summed in the statement that reads it, so play going on cannot mislead.
    """
    wallets = Wallet.objects.annotate(
        ledger=_moved(),
        since_start=_moved(made_at__gte=report.starts_at),
        since_end=_moved(made_at__gte=report.ends_at),
    ).values_list("pk", "balance_cents", "ledger", "since_start", "since_end")
    player_ids = list(Wallet.objects.values_list("pk", flat=True))
    opening_cents = closing_cents = 0
    findings = []
    for ids in batches(player_ids):
        for player_id, held, ledger, since_start, since_end in wallets.filter(pk__in=ids):
            opening_cents += ledger - since_start
            closing_cents += held - since_end
            if held != ledger:
                message = "The wallet's balance is not the sum of its transfers."
                findings.append(_amount_finding("wrong_balance", message, ledger, held, player_id))

    carried_cents = _carried_over_cents(report)
    if carried_cents is not None and carried_cents != opening_cents:
        message = f"The ledger before {report.date} no longer adds up to what was sealed."
        findings.append(_amount_finding("changed_past", message, carried_cents, opening_cents))

    if report.begun_at < report.ends_at + SETTLING_TIME:
        # Bets timed just before the end may have committed after their hour was read.
        closing_cents = opening_cents + moved_cents
    elif closing_cents != opening_cents + moved_cents:
        message = (
            "The opening balances and the day's transfers do not come to the closing balances."
        )
        findings.append(
            _amount_finding(
                "books_do_not_balance", message, opening_cents + moved_cents, closing_cents
            )
        )
    return {
        "wallets": len(player_ids),
        "opening_cents": opening_cents,
        "closing_cents": closing_cents,
        "open_stakes_cents": _open_stakes_cents(report.ends_at),
    }, findings


def _carried_over_cents(report: Report) -> int | None:
    """Give the ledger's total when the day before was sealed. The first day starts from nothing."""
    before = Report.objects.filter(purpose=Purpose.SEALING, date=report.date - timedelta(days=1))
    if figures := before.values_list("figures", flat=True).first():
        return int(figures["opening_cents"] + sum(figures["moved_cents"].values()))
    return 0 if report.is_of_a_whole_day else None


def _moved(**when: datetime) -> Coalesce:
    transfers = Transfer.objects.filter(wallet=OuterRef("pk"), **when).values("wallet")
    return Coalesce(Subquery(transfers.annotate(cents=Sum("amount_cents")).values("cents")), 0)


def _amount_finding(
    code: str, message: str, expected: int, found: int, player_id: int | None = None
) -> Finding:
    """Make a finding for an amount that is wrong, identified by how far off it is.

    As play goes on both amounts change, but the same fault keeps the same difference.
    """
    return Finding(
        code=code,
        message=message,
        player_id=player_id,
        expected=dollars(expected),
        found=dollars(found),
        identity=f"off by {found - expected}",
    )


def _open_stakes_cents(at: datetime) -> int:
    """Sum the wagers of the hands that were open at `at`.

    The query is a union of two parts, so that each can use an index.
    """
    dealt = Hand.objects.filter(dealt_at__lt=at).values_list("id", WAGER_CENTS)
    hands = dealt.filter(ended_at=None).union(dealt.filter(ended_at__gte=at))
    return sum(cents for _, cents in hands)
