"""Move the meter, publish the side bet's amounts, and open or close it.

Every side bet waits for the meter's lock, so each function here holds it only briefly.
"""

from datetime import datetime
from typing import Any, cast

from django.db import connection, transaction
from django.utils import timezone

from accounts.events import Actor
from accounts.models import Action, Books
from accounts.refusals import CannotBeDone
from accounts.services import names
from games.engine import jackpot
from games.engine.jackpot import Terms
from games.jackpot.models import Meter, MeterRow, NamedWin
from games.jackpot.selectors import JackpotOffer
from games.models import Hand
from games.refusals import SideBetClosed, StaleSideTerms
from games.signals import announce_new_terms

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
    check_side_bet(meter, terms_version)
    row = next_row(meter, hand.category, hand=hand, player_id=hand.player_id)
    row.save(force_insert=True)
    if row.closing_cents != meter.cents:
        Meter.objects.update(cents=row.closing_cents)
    return row


def check_side_bet(meter: Meter, terms_version: int | None) -> None:
    if not meter.is_open:
        raise SideBetClosed
    if terms_version not in (None, meter.terms_version):
        raise StaleSideTerms


def lock_meter() -> Meter:
    return Meter.objects.select_for_update().get()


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


@transaction.atomic
def publish(
    actor: Actor, terms: Terms, replacing_version: int, accept_a_loss: bool = False
) -> None:
    locked = lock_meter()
    if terms == locked.terms:
        raise CannotBeDone("These are the amounts in force, so there is nothing to publish.")
    if replacing_version != locked.terms_version:
        raise CannotBeDone("Other amounts have just been published. Compare yours with them first.")
    if JackpotOffer(locked.cents, terms).may_favour_the_player and not accept_a_loss:
        raise CannotBeDone("These amounts can return over 100%. Confirm that you mean that.")
    before = locked.terms._asdict() | {"meter_cents": locked.cents}
    _change_terms(locked, terms, Books.first_open_time(timezone.now()))
    after = terms._asdict() | {"meter_cents": locked.cents}
    actor.log(Action.JACKPOT_PUBLISHED, before=before, after=after)
    announce_new_terms()


def _change_terms(meter: Meter, terms: Terms, at: datetime) -> None:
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


@transaction.atomic
def set_open(actor: Actor, is_open: bool) -> None:
    locked = lock_meter()
    if locked.is_open != is_open:
        locked.is_open = is_open
        locked.save(update_fields=["is_open"])
        action = Action.SIDE_BET_REOPENED if is_open else Action.SIDE_BET_CLOSED
        actor.log(action, before={"open": not is_open}, after={"open": is_open})


@transaction.atomic
def name_the_winner(row: MeterRow, name: str) -> None:
    """Show a winner's name beside their prize. It becomes their display name."""
    names.rename(row.player_id or 0, name)
    NamedWin.objects.get_or_create(row=row)
