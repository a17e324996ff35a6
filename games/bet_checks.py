"""A bet as a player asks for it, and every rule by which one is refused."""

from dataclasses import dataclass

from django.utils import timezone

from accounts.models import Wallet
from accounts.refusals import InsufficientFunds
from accounts.services import limits
from games.engine import SHUFFLE_VERSION, IllegalWager, Wager
from games.engine.phrases import gettext_noop
from games.models import Game, Hand
from games.refusals import (
    GameClosed,
    HandOpen,
    NeededByAnOpenHand,
    StalePayTable,
)


@dataclass(frozen=True, slots=True)
class Bet:
    commitment: str
    client_seed: str
    wager: Wager
    # The player may say which pay table and shuffle they were shown. The bet is refused if either
    # has changed.
    pay_table_id: int | None = None
    shuffle_version: int | None = None
    side_terms_version: int | None = None
    # The player may ask to be stopped if the bet would spend what an open hand still needs.
    spare_open_hands: bool = False

    def is_the_bet_of(self, hand: Hand) -> bool:
        same_table = self.pay_table_id in (None, hand.pay_table_id)
        return same_table and (self.wager, self.client_seed) == (hand.wager, hand.client_seed)


def check_bet(wallet: Wallet, game: Game, unfinished: dict[str, Hand], bet: Bet) -> None:
    """Refuse a bet that may not be made. `unfinished` has the player's open hands."""
    rules, pay_table, wager = game.rules, game.pay_table, bet.wager
    if rules.slug in unfinished:
        raise HandOpen(unfinished[rules.slug].id)
    limits.check_may_play(wallet)
    if not game.is_open:
        raise GameClosed(rules.name)
    if bet.pay_table_id not in (None, pay_table.id):
        raise StalePayTable
    if bet.shuffle_version not in (None, SHUFFLE_VERSION):
        reason = gettext_noop("This site now deals version %(version)s.", version=SHUFFLE_VERSION)
        raise IllegalWager("shuffle_version", reason)
    rules.check_wager(wager, table := pay_table.read())
    needed_cents = rules.full_stake_cents(wager) + wager.side_cents
    open_cents = sum(hand.full_stake_cents for hand in unfinished.values())
    least_cents = rules.full_stake_cents(rules.least_wager(table))
    limits.check_loss(wallet, needed_cents, least_cents, open_cents, timezone.now())
    if wallet.balance_cents < needed_cents:
        is_for_later = rules.full_stake_cents(wager) > wager.cents
        raise InsufficientFunds(needed_cents, wallet.balance_cents, includes_a_raise=is_for_later)
    left_cents = wallet.balance_cents - needed_cents
    for hand in unfinished.values() if bet.spare_open_hands else ():
        if left_cents < hand.still_needed_cents <= wallet.balance_cents:
            raise NeededByAnOpenHand(hand.rules, hand.still_needed_cents, left_cents)
