"""What operators and the house do to games: publish, close, finish old hands and reissue seeds.

Dealing and deciding are in `games.play`.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import ledger
from accounts.events import Actor
from accounts.models import Action
from accounts.refusals import CannotBeDone, Refusal
from accounts.services import operators
from accounts.signals import ask
from core.money import dollars
from games import play, seeds
from games.engine import GAMES
from games.engine.replay import DAMAGED_HAND_ERRORS
from games.lazy_solver import solver_for
from games.models import DealingKey, Game, Hand, PayTable, Seat, State
from games.payouts import pricing
from games.payouts.services import store_prices
from games.signals import announce_new_terms, reissuing_seeds

if TYPE_CHECKING:
    from games.solver import Choice

logger = logging.getLogger(__name__)

ABANDONED_AFTER = timedelta(days=7)


class Shortfall(NamedTuple):
    """What was lost when the player could not afford the best play, so the house made another."""

    needed_cents: int
    cost_cents: int  # on average

    def __str__(self) -> str:
        return (
            f"the best play was to bet {dollars(self.needed_cents)}, which the balance did not "
            f"cover. Folding gave up {dollars(self.cost_cents)} on average."
        )


class Reissued(NamedTuple):
    hands_finished: int
    hands_void: int
    commitments: int

    def __str__(self) -> str:
        return (
            f"Open hands finished by the house: {self.hands_finished:,}. "
            f"Void and refunded: {self.hands_void:,}. New commitments: {self.commitments:,}."
        )


def publish_pay_table(
    actor: Actor, draft: PayTable, replacing_id: int, accept_a_loss: bool = False
) -> None:
    """Make `draft` its game's pay table. Raises IllegalTable if the game's rules refuse it."""
    GAMES[draft.game].check_table(draft.read())
    prices = pricing.prices(draft, wait=True)
    old_prices = pricing.prices(Game.live_table(draft.game), wait=True)
    if pricing.favours_the_player(prices) and not accept_a_loss:
        raise CannotBeDone("This table returns over 100%. Confirm that you mean the house to lose.")
    with transaction.atomic():
        game = _lock_game(draft.game)
        old = game.pay_table
        if draft.terms == old.terms:
            raise CannotBeDone("This is the table in force, so there is nothing to publish.")
        if old.id != replacing_id:
            raise CannotBeDone(
                "Another table has just been published. Compare yours with it first."
            )
        draft.save()
        game.pay_table = draft
        game.save(update_fields=["pay_table"])
        before, after = (
            {"pay_table": table.id, price.figure: price.percent, **table.terms}
            for table, price in ((old, old_prices[-1]), (draft, prices[-1]))
        )
        actor.log(Action.TABLE_PUBLISHED, subject=game, before=before, after=after)
        announce_new_terms()
    store_prices()  # now, from the cache, so that no player waits


@transaction.atomic
def set_game_open(actor: Actor, slug: str, is_open: bool) -> None:
    game = _lock_game(slug)
    if game.is_open != is_open:
        game.is_open = is_open
        game.save(update_fields=["is_open"])
        action = Action.GAME_REOPENED if is_open else Action.GAME_CLOSED
        actor.log(action, subject=game, before={"open": not is_open}, after={"open": is_open})
        announce_new_terms()


def _lock_game(slug: str) -> Game:
    return Game.objects.select_for_update(no_key=True).get(slug=slug)


def finish_hand(hand: Hand) -> None:
    """Have the house make the best play that the player's balance covers."""
    choices = _choices_best_first(hand)  # solved before any lock is taken
    with transaction.atomic():
        _play_for_the_house(
            hand, _best_covered(hand, choices, ledger.lock(hand.player_id).balance_cents)
        )


def best_covered_decision(hand: Hand, balance_cents: int) -> Any:
    return _best_covered(hand, _choices_best_first(hand), balance_cents).decision


def finish_hand_for_operator(actor: Actor, hand: Hand, may_fold: bool) -> Shortfall | None:
    """Finish a hand and log it. Unless it `may_fold`, refuse one that would have a shortfall."""
    choices = _choices_best_first(hand)
    with transaction.atomic():
        balance_cents = operators.lock_player(actor, hand.player_id).balance_cents
        if not Hand.objects.filter(pk=hand.pk, state=State.OPEN).exists():
            raise CannotBeDone("That hand has already ended.")
        choice = _best_covered(hand, choices, balance_cents)
        if (shortfall := _shortfall(hand, choices[0], choice)) and not may_fold:
            raise CannotBeDone("Nothing was done: the hand would be folded. Read the warning.")
        before = {"state": State.OPEN, "balance_cents": balance_cents}
        after = {
            "state": State.SETTLED,
            "balance_cents": _play_for_the_house(hand, choice).wallet.balance_cents,
        }
        actor.log(Action.HAND_FINISHED, hand.player_id, hand.id, before, after)
    return shortfall


def abandoned_hands() -> QuerySet[Hand]:
    """Give the old open hands, but for those at a table, which has a clock of its own."""
    alone = Hand.objects.filter(state=State.OPEN, seat=None)
    return alone.filter(dealt_at__lte=timezone.now() - ABANDONED_AFTER)


def finish_abandoned_hands() -> None:
    for hand in list(abandoned_hands().select_related("pay_table")):
        try:
            finish_hand(hand)
        except Refusal as reason:
            logger.warning("Hand %s was not finished by the house: %s", hand.id, reason)


def shortfall_ahead(hand: Hand, balance_cents: int) -> Shortfall | None:
    """Give the shortfall that there would be if the house finished this open hand now."""
    if hand.still_needed_cents <= balance_cents:
        return None
    choices = _choices_best_first(hand)
    return _shortfall(hand, choices[0], _best_covered(hand, choices, balance_cents))


def shortfall_in(hand: Hand) -> Shortfall | None:
    """Give the shortfall, if the house finished this hand and could not make the best play."""
    with suppress(CannotBeDone, StopIteration):  # a damaged hand, which its replay shows
        if hand.finished_by_house:
            choices = _choices_best_first(hand)
            made = next(each for each in choices if str(each.decision) == hand.decision)
            return _shortfall(hand, choices[0], made)
    return None


def _choices_best_first(hand: Hand) -> Sequence["Choice"]:
    try:
        advice = solver_for(hand.game).advise(hand.visible_cards, hand.pay_table.read(), hand.units)
        return advice.choices
    except DAMAGED_HAND_ERRORS as damage:
        raise CannotBeDone(f"This hand is damaged, and cannot be played: {damage}") from None


def _best_covered(hand: Hand, choices: Sequence["Choice"], balance_cents: int) -> "Choice":
    covered = (
        c for c in choices if hand.rules.raise_cents(hand.wager, c.decision) <= balance_cents
    )
    return next(covered)


def _shortfall(hand: Hand, best: "Choice", made: "Choice") -> Shortfall | None:
    if made.ev == best.ev:
        return None
    needed_cents = hand.rules.raise_cents(hand.wager, best.decision)
    return Shortfall(needed_cents, round((best.ev - made.ev) * hand.wager.cents))


def _play_for_the_house(hand: Hand, choice: "Choice") -> play.Receipt:
    return play.decide(hand.player_id, hand.id, choice.decision, by_house=True)


@transaction.atomic
def reissue_seeds(actor: Actor, action: Action, old_key: str | None, new_key: str) -> Reissued:
    """End every open hand, and give every seat a new commitment under `new_key`.

    With no `old_key`, the cards still to come are lost, so open hands are void.
    """
    elsewhere = ask(reissuing_seeds, old_key=old_key, new_key=new_key)
    hands = list(Hand.objects.filter(state=State.OPEN).select_related("pay_table"))
    unplayable = [hand for hand in hands if not (old_key and _finish_before_reissue(hand, old_key))]
    for hand in unplayable:
        play.void(hand.player_id, hand.id)

    seats, now = list(Seat.objects.all()), timezone.now()
    with seeds.using_key(new_key):
        for seat in seats:
            (seat.salt, seat.commitment), seat.reissued_at = seeds.new_commitment(), now
    Seat.objects.bulk_update(seats, ["salt", "commitment", "reissued_at"], batch_size=200)
    in_use = {"fingerprint": seeds.fingerprint(new_key), "is_exposed": False}
    DealingKey.objects.update_or_create(in_use, pk=1)

    alone = Reissued(len(hands) - len(unplayable), len(unplayable), len(seats))
    done = Reissued._make(map(sum, zip(alone, *elsewhere, strict=True)))
    actor.log(action, after=done._asdict())
    return done


def _finish_before_reissue(hand: Hand, key: str) -> bool:
    try:
        with seeds.using_key(key):
            finish_hand(hand)
    except Refusal:  # it is damaged
        return False
    return True
