"""Hands that their players have left. None is refunded: the house plays it as well as it can."""

import logging
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts import care
from accounts.events import By
from accounts.models import Action
from accounts.refusals import CannotBeDone, InsufficientFunds, Refusal
from games import play
from games.coach.solvers import solver_for
from games.engine.replay import DAMAGE
from games.models import Hand, State

logger = logging.getLogger(__name__)
LEFT_FOR = timedelta(days=7)


def finish(hand: Hand) -> None:
    _play_the_best_covered(hand, _best_first(hand))


def finish_for_operator(by: By, hand: Hand) -> None:
    decisions = _best_first(hand)  # solved before any lock is taken
    with transaction.atomic():
        before = {"state": State.OPEN, "balance_cents": care.lock(by, hand.player_id).balance_cents}
        if not Hand.objects.filter(pk=hand.pk, state=State.OPEN).exists():
            raise CannotBeDone("That hand has already ended.")
        receipt = _play_the_best_covered(hand, decisions)
        after = {"state": State.SETTLED, "balance_cents": receipt.wallet.balance_cents}
        by.log(Action.HAND_FINISHED, hand.player_id, hand.id, before, after)


def _best_first(hand: Hand) -> list[Any]:
    try:
        advice = solver_for(hand.game).advise(hand.seen, hand.pay_table.read(), hand.units)
    except DAMAGE as damage:
        raise CannotBeDone(f"This hand is damaged, and cannot be played: {damage}") from None
    return [choice.decision for choice in advice.choices]


def _play_the_best_covered(hand: Hand, decisions: list[Any]) -> play.Receipt:
    """A decision that the balance does not cover gives way to the next best."""
    best, *others = decisions
    try:
        return play.decide(hand.player_id, hand.rules, hand.id, best, by_house=True)
    except InsufficientFunds:
        return _play_the_best_covered(hand, others)


def finish_all() -> None:
    left = Hand.objects.filter(state=State.OPEN, dealt_at__lte=timezone.now() - LEFT_FOR)
    for hand in list(left.select_related("pay_table")):
        try:
            finish(hand)
        except Refusal as reason:
            logger.warning("Hand %s was not finished by the house: %s", hand.id, reason)
