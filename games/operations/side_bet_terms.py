"""Publish the side bet's amounts, and open or close it. Neither ever lowers the meter."""

from django.db import transaction
from django.utils import timezone

from accounts.events import Actor
from accounts.models import Action, Books
from accounts.refusals import CannotBeDone
from games.engine.jackpot import Terms
from games.jackpot import meter
from games.payouts.side_bets import JackpotOffer


@transaction.atomic
def publish(
    actor: Actor, terms: Terms, replacing_version: int, accept_a_loss: bool = False
) -> None:
    locked = meter.lock()
    if terms == locked.terms:
        raise CannotBeDone("These are the amounts in force, so there is nothing to publish.")
    if replacing_version != locked.terms_version:
        raise CannotBeDone("Other amounts have just been published. Compare yours with them first.")
    if JackpotOffer(locked.cents, terms).may_favour_the_player and not accept_a_loss:
        raise CannotBeDone("These amounts can return over 100%. Confirm that you mean that.")
    before = locked.terms._asdict() | {"meter_cents": locked.cents}
    now = timezone.now()
    sealed_until = Books.objects.values_list("closed_until", flat=True).first()
    meter.change_terms(locked, terms, max(now, sealed_until or now))
    after = terms._asdict() | {"meter_cents": locked.cents}
    actor.log(Action.JACKPOT_PUBLISHED, before=before, after=after)


@transaction.atomic
def set_open(actor: Actor, is_open: bool) -> None:
    locked = meter.lock()
    if locked.is_open != is_open:
        locked.is_open = is_open
        locked.save(update_fields=["is_open"])
        action = Action.SIDE_BET_REOPENED if is_open else Action.SIDE_BET_CLOSED
        actor.log(action, before={"open": not is_open}, after={"open": is_open})
