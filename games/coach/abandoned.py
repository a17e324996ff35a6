"""Hands that their players have left. None is refunded: the house plays it as well as it can."""

import logging
from datetime import timedelta

from django.utils import timezone

from accounts.refusals import InsufficientFunds, Refusal
from games import play
from games.coach.solvers import solver_for
from games.engine import read_cards
from games.models import Hand, State

logger = logging.getLogger(__name__)
LEFT_FOR = timedelta(days=7)


def finish(hand: Hand) -> None:
    """With the best play that the player's balance covers."""
    cards = hand.rules.seen(read_cards(hand.dealt), read_cards(hand.dealer_cards))
    for choice in solver_for(hand.game).advise(cards, hand.pay_table.read(), hand.units).choices:
        try:
            play.decide(hand.player_id, hand.rules, hand.id, choice.decision, by_house=True)
        except InsufficientFunds:
            continue
        return


def finish_all() -> None:
    left = Hand.objects.filter(state=State.OPEN, dealt_at__lte=timezone.now() - LEFT_FOR)
    for hand in list(left.select_related("pay_table")):
        try:
            finish(hand)
        except (Refusal, ValueError) as reason:
            logger.warning("Hand %s was not finished by the house: %s", hand.id, reason)
