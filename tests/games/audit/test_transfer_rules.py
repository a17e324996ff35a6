"""Which transfers the rules call for, at both sides of each limit."""

from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from accounts.models import Transfer
from core.microseconds import to_microseconds
from games import stored_rows
from games.audit.checks import transfer_matching
from games.audit.models import Report
from games.models import Hand


def codes_for(key, kind, cents, balance_after_cents):
    now = to_microseconds(timezone.now())
    rows = [stored_rows.TransferRow(key, 1, kind, cents, balance_after_cents, now)]
    found = transfer_matching.check_transfers([], rows)
    return [finding.code for finding in found]


@pytest.mark.parametrize(
    ("transfer", "is_stray"),
    [
        (("refill:1", "refill", 1000_00, 1000_00), False),
        (("refill:1", "refill", 975_01, 1000_00), False),
        (("refill:1", "refill", 975_00, 1000_00), True),
        (("refill:1", "refill", 1000_01, 1000_00), True),
        (("refill:1", "refill", 1000_00, 1000_01), True),
        (("closure:1", "closure", -5, 0), False),
        (("closure:1", "closure", 5, 0), True),
        (("closure:1", "closure", -5, 1), True),
        (("adjust:1", "adjustment", 5, 5), False),
        ((f"hand:{uuid4()}:close", "adjustment", 5, 5), True),
        ((f"hand:{uuid4()}:side-prize", "side_prize", 5, 5), True),
        (("of no hand", "side_bet", -100, 5), True),
    ],
    ids=lambda each: "-".join(map(str, each[1:])) if isinstance(each, tuple) else "",
)
def test_a_transfer_that_no_rule_calls_for_is_stray(db, transfer, is_stray):
    assert codes_for(*transfer) == ["stray_transfer"] * is_stray


def test_a_side_bet_without_a_row_of_the_meter(db):
    assert codes_for(f"hand:{uuid4()}:side", "side_bet", -100, 0) == ["missing_contribution"]


def test_a_stake_of_the_wrong_amount(player):
    player.bet()
    Transfer.objects.filter(kind="stake").update(amount_cents=-1)
    (finding,) = transfer_matching.check_transfers(stored_rows.hand_rows(Hand.objects.all()), [])
    assert finding.code == "wrong_transfer"


@pytest.mark.parametrize("kind", ["payout", "grant"])
@pytest.mark.parametrize(("minutes_ahead", "count"), [(4, 0), (6, 1)])
def test_any_audit_finds_a_stray_transfer_in_the_future(player, kind, minutes_ahead, count):
    """One that is only a little ahead may be honest, and is left to its own day."""
    at = timezone.now() + timedelta(minutes=minutes_ahead)
    Transfer.objects.update(key="planted", kind=kind, made_at=at)
    yesterday = Report(ends_at=datetime(2027, 3, 1, tzinfo=UTC))
    assert len(list(transfer_matching.check_outside_the_day(yesterday))) == count
