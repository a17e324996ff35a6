"""Move the meter. Every side bet waits for its lock, so each function here holds it briefly."""

from datetime import datetime
from typing import Any, cast

from django.db import connection

from games.engine import jackpot
from games.engine.jackpot import Terms
from games.jackpot.models import Meter, MeterRow
from games.models import Hand
from games.refusals import SideBetClosed, StaleSideTerms

# One statement locks the meter, adds the contribution, and takes the row's number and time. The
# time never goes back, so the rows are in one order by number and by time.
_CONTRIBUTE = """
    UPDATE jackpot_meter
    SET cents = cents + contribution_cents, last_number = last_number + 1,
        moved_at = CASE WHEN moved_at > %s THEN moved_at ELSE %s END
    RETURNING *
"""


def take_side_bet(hand: Hand, terms_version: int | None) -> MeterRow:
    """Add a side bet to the meter, and take off any prize. Call it last in the deal's transaction.

    `terms_version` is that of the terms which the player was shown, if they said.
    """
    dealt_at = connection.ops.adapt_datetimefield_value(hand.dealt_at)
    (meter,) = Meter.objects.raw(_CONTRIBUTE, [dealt_at, dealt_at])
    if not meter.is_open:
        raise SideBetClosed
    if terms_version not in (None, meter.terms_version):
        raise StaleSideTerms
    row = next_row(meter, hand.category, hand=hand, player_id=hand.player_id)
    row.save(force_insert=True)
    if row.closing_cents != meter.cents:
        Meter.objects.update(cents=row.closing_cents)
    return row


def lock() -> Meter:
    return Meter.objects.select_for_update().get()


def change_terms(meter: Meter, terms: Terms, at: datetime) -> None:
    """Record new terms on a locked meter. A floor above the meter tops it up at once."""
    for name, cents in terms._asdict().items():
        setattr(meter, name, cents)
    meter.terms_version += 1
    meter.last_number += 1
    meter.moved_at = max(at, meter.moved_at or at)
    row = next_row(meter, category="")
    row.save(force_insert=True)
    meter.cents = row.closing_cents
    meter.save()


def next_row(meter: Meter, category: str, **whose: Any) -> MeterRow:
    """Make the row for a meter that has just been given its number, time and any contribution."""
    movement = jackpot.settle(category, meter.cents, meter.terms)
    return MeterRow(
        number=meter.last_number,
        made_at=cast("datetime", meter.moved_at),
        category=category,
        terms_version=meter.terms_version,
        **meter.terms._asdict(),
        **movement._asdict(),
        **whose,
    )
