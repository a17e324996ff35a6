"""Finish hands that players have left. None is refunded: the house plays it as well as it can."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts import ledger, operator_actions
from accounts.events import Actor
from accounts.models import Action
from accounts.refusals import CannotBeDone, Refusal
from casino.common.money import dollars
from games import play
from games.engine.replay import DAMAGED_HAND_ERRORS
from games.lazy_solver import solver_for
from games.models import Hand, State

logger = logging.getLogger(__name__)
LEFT_FOR = timedelta(days=7)


class Shortfall(NamedTuple):
    """What was lost when the player could not afford the best play, so the house made another."""

    needed_cents: int
    cost_cents: int  # on average

    def __str__(self) -> str:
        return (
            f"the best play was to bet {dollars(self.needed_cents)}, which the balance did not "
            f"cover. Folding gave up {dollars(self.cost_cents)} on average."
        )


def finish(hand: Hand) -> None:
    choices = _best_first(hand)  # solved before any lock is taken
    with transaction.atomic():
        _play(hand, _best_covered(hand, choices, ledger.lock(hand.player_id).balance_cents))


def finish_for_operator(actor: Actor, hand: Hand, may_fold: bool = False) -> Shortfall | None:
    choices = _best_first(hand)
    with transaction.atomic():
        balance_cents = operator_actions.lock(actor, hand.player_id).balance_cents
        if not Hand.objects.filter(pk=hand.pk, state=State.OPEN).exists():
            raise CannotBeDone("That hand has already ended.")
        choice = _best_covered(hand, choices, balance_cents)
        if (shortfall := _shortfall(hand, choices[0], choice)) and not may_fold:
            raise CannotBeDone("Nothing was done: the hand would be folded. Read the warning.")
        before = {"state": State.OPEN, "balance_cents": balance_cents}
        after = {"state": State.SETTLED, "balance_cents": _play(hand, choice).wallet.balance_cents}
        actor.log(Action.HAND_FINISHED, hand.player_id, hand.id, before, after)
    return shortfall


def shortfall_ahead(hand: Hand, balance_cents: int) -> Shortfall | None:
    """Give the shortfall that there would be if the house finished this open hand now."""
    if hand.still_needed_cents <= balance_cents:
        return None
    choices = _best_first(hand)
    return _shortfall(hand, choices[0], _best_covered(hand, choices, balance_cents))


def shortfall_in(hand: Hand) -> Shortfall | None:
    """Give the shortfall, if the house finished this hand and could not make the best play."""
    with suppress(CannotBeDone, StopIteration):  # a damaged hand, which its replay shows
        if hand.finished_by_house:
            choices = _best_first(hand)
            made = next(each for each in choices if str(each.decision) == hand.decision)
            return _shortfall(hand, choices[0], made)
    return None


def _best_first(hand: Hand) -> Sequence[Any]:
    try:
        return (
            solver_for(hand.game)
            .advise(hand.visible_cards, hand.pay_table.read(), hand.units)
            .choices
        )
    except DAMAGED_HAND_ERRORS as damage:
        raise CannotBeDone(f"This hand is damaged, and cannot be played: {damage}") from None


def _best_covered(hand: Hand, choices: Sequence[Any], balance_cents: int) -> Any:
    covered = (
        c for c in choices if hand.rules.raise_cents(hand.wager, c.decision) <= balance_cents
    )
    return next(covered)


def _shortfall(hand: Hand, best: Any, made: Any) -> Shortfall | None:
    if made.ev == best.ev:
        return None
    needed_cents = hand.rules.raise_cents(hand.wager, best.decision)
    return Shortfall(needed_cents, round((best.ev - made.ev) * hand.wager.cents))


def _play(hand: Hand, choice: Any) -> play.Receipt:
    return play.decide(hand.player_id, hand.id, choice.decision, by_house=True)


def finish_all() -> None:
    left = Hand.objects.filter(state=State.OPEN, dealt_at__lte=timezone.now() - LEFT_FOR)
    for hand in list(left.select_related("pay_table")):
        try:
            finish(hand)
        except Refusal as reason:
            logger.warning("Hand %s was not finished by the house: %s", hand.id, reason)
