"""Deal and decide: the only writer of hands. Each is one transaction, and happens exactly once."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from uuid6 import uuid7

from accounts import ledger, limits
from accounts.models import Wallet
from accounts.refusals import InsufficientFunds
from games import hand_transfers, play_queries, seeds
from games.engine import GAMES, SHUFFLE_VERSION, IllegalWager, Rules, Wager, jackpot
from games.engine.lines import Dealing
from games.jackpot import meter
from games.models import Hand, Seat, State
from games.refusals import (
    GameClosed,
    HandOpen,
    HandSettled,
    NeededByAnOpenHand,
    NoSuchHand,
    StaleCommitment,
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
    lines: int = 1
    side_bet: bool = False
    side_terms_version: int | None = None
    # The player may ask to be stopped if the bet would spend what an open hand still needs.
    spare_open_hands: bool = False

    @property
    def side_cents(self) -> int:
        return jackpot.STAKE_CENTS if self.side_bet else 0

    def is_the_bet_of(self, hand: Hand) -> bool:
        same_table = self.pay_table_id in (None, hand.pay_table_id)
        same_wager = (self.wager, self.lines, self.side_bet) == (
            hand.wager,
            hand.lines,
            hand.has_a_side_bet,
        )
        return same_table and same_wager and self.client_seed == hand.client_seed


@dataclass(frozen=True, slots=True)
class Receipt:
    hand: Hand
    wallet: Wallet
    next_commitment: str
    is_repeat: bool = False
    may_count: bool = True  # in a tournament; it is False where that is known to be impossible


def get_or_create_seat(player_id: int, rules: Rules[Any, Any]) -> tuple[Seat, dict[str, Hand]]:
    """Give the player's seat at a game, and their open hands in every game."""
    found = _find_or_create_seat(player_id, rules)
    return found.seat, open_hands(player_id) if found.has_an_open_hand else {}


def _find_or_create_seat(player_id: int, rules: Rules[Any, Any]) -> play_queries.FoundSeat:
    """Read a seat. A player who is new to the game gets one, with its first commitment."""
    while not (found := play_queries.read_seat_and_terms(player_id, rules.slug)):
        seeds.check_key()
        salt, commitment = seeds.new_commitment()
        first = {"salt": salt, "commitment": commitment}
        Seat.objects.get_or_create(first, player_id=player_id, game_id=rules.slug)
    return found


@transaction.atomic
def read_seat(player_id: int, rules: Rules[Any, Any]) -> tuple[Seat, dict[str, Hand], Wallet]:
    """Give the seat, the open hands in every game and the wallet, as they are at one moment."""
    wallet = ledger.lock(player_id)
    return *get_or_create_seat(player_id, rules), wallet


def open_hands(player_id: int) -> dict[str, Hand]:
    """Give a player's open hands, by game.

    Naming the games keeps SQLite from reading the player's whole history.
    """
    hands = Hand.objects.filter(player_id=player_id, game__in=GAMES, state=State.OPEN)
    return {hand.game: hand for hand in hands}


def still_needed_cents(hand: Hand) -> int:
    """Give what an open hand can still come to stake. The balance does not set it aside."""
    return hand.full_stake_cents - hand.stake_cents


def deal(player_id: int, rules: Rules[Any, Any], bet: Bet) -> Receipt:
    with transaction.atomic():
        wallet = ledger.lock(player_id)
        seat, has_an_open_hand, is_an_entrant = _find_or_create_seat(player_id, rules)
        if bet.commitment == seat.commitment:
            _check_bet(wallet, seat, open_hands(player_id) if has_an_open_hand else {}, bet)
            hand = _deal(wallet, seat, bet, ledger.booking_time(wallet))
            return Receipt(hand, wallet, seat.commitment, may_count=is_an_entrant)
        earlier = Hand.objects.filter(
            commitment=bet.commitment, player_id=player_id, game=rules.slug
        ).first()
        if earlier and bet.is_the_bet_of(earlier):
            return Receipt(earlier, wallet, seat.commitment, is_repeat=True)
    # This is raised outside the transaction, so that a seat made just now keeps the commitment that
    # the refusal names.
    raise StaleCommitment(seat.commitment)


def _check_bet(wallet: Wallet, seat: Seat, unfinished: dict[str, Hand], bet: Bet) -> None:
    rules, pay_table = seat.game.rules, seat.game.pay_table
    if rules.slug in unfinished:
        raise HandOpen(unfinished[rules.slug].id)
    limits.check_may_play(wallet)
    if not seat.game.is_open:
        raise GameClosed(rules.name)
    if bet.pay_table_id not in (None, pay_table.id):
        raise StalePayTable
    if bet.shuffle_version not in (None, SHUFFLE_VERSION):
        raise IllegalWager("shuffle_version", f"This site now deals version {SHUFFLE_VERSION}.")
    rules.check_wager(bet.wager, table := pay_table.read())
    rules.check_lines(bet.lines)
    if bet.side_bet and not rules.takes_a_side_bet:
        raise IllegalWager("side_bet", f"{rules.name} has no side bet.")
    needed_cents = rules.full_stake_cents(bet.wager) * bet.lines + bet.side_cents
    open_cents = sum(hand.full_stake_cents for hand in unfinished.values())
    least_cents = rules.full_stake_cents(rules.least_wager(table))
    limits.check_loss(wallet, needed_cents, least_cents, open_cents, timezone.now())
    if wallet.balance_cents < needed_cents:
        is_for_later = needed_cents > bet.wager.cents * bet.lines + bet.side_cents
        raise InsufficientFunds(needed_cents, wallet.balance_cents, includes_a_raise=is_for_later)
    left_cents = wallet.balance_cents - needed_cents
    for hand in unfinished.values() if bet.spare_open_hands else ():
        if left_cents < still_needed_cents(hand) <= wallet.balance_cents:
            raise NeededByAnOpenHand(hand.rules, still_needed_cents(hand), left_cents)


def _deal(wallet: Wallet, seat: Seat, bet: Bet, now: datetime) -> Hand:
    rules = seat.game.rules
    server_seed = seeds.committed_seed(seat.salt, seat.commitment)
    dealing = Dealing(rules, SHUFFLE_VERSION, server_seed, bet.client_seed, bet.wager, bet.lines)
    hand = Hand(
        id=uuid7(),
        player_id=seat.player_id,
        game=rules.slug,
        pay_table=seat.game.pay_table,
        dealt_at=now,
        shuffle_version=SHUFFLE_VERSION,
        commitment=seat.commitment,
        client_seed=bet.client_seed,
        salt=seat.salt,
        **bet.wager._asdict(),
        lines=bet.lines,
        **dealing.opening(),
    )
    play_queries.insert_hand(hand)
    stakes = hand_transfers.for_the_deal(hand.id, hand.wager_cents)
    stakes += hand_transfers.for_the_side_bet(hand.id) if bet.side_bet else []
    ledger.post(wallet, stakes, now, lost_cents=bet.side_cents, is_played=True)

    seat.salt, seat.commitment = seeds.new_commitment()
    seat.last_unit_cents, seat.last_units, seat.last_lines = *bet.wager, bet.lines
    seat.last_side_bet = bet.side_bet
    play_queries.save_seat(seat)

    # The meter comes last, because every other side bet waits from here until the commit.
    side_bet = meter.take_side_bet(hand, bet.side_terms_version) if bet.side_bet else None
    play_queries.attach_side_bet(hand, side_bet)
    if side_bet and (won_cents := side_bet.payout_cents):
        prize = hand_transfers.for_the_side_prize(hand.id, won_cents)
        ledger.post(wallet, prize, now, lost_cents=-won_cents)
    return hand


@transaction.atomic
def decide(player_id: int, hand_id: UUID, decision: object, by_house: bool = False) -> Receipt:
    """Settle an open hand of any game. The same decision again gives the same receipt."""
    wallet = ledger.lock(player_id)
    hand, next_commitment, is_an_entrant = play_queries.read_hand(hand_id) or (None, "", False)
    if hand is None or hand.player_id != player_id or decision not in hand.rules.decisions:
        raise NoSuchHand

    is_repeat = not hand.is_open
    if hand.is_open:
        _settle(wallet, hand, decision, by_house)
    elif hand.decision != str(decision):
        raise HandSettled
    return Receipt(hand, wallet, next_commitment, is_repeat, may_count=is_an_entrant)


def _settle(wallet: Wallet, hand: Hand, decision: object, by_house: bool) -> None:
    now = _ending_time(wallet, hand)
    server_seed = seeds.committed_seed(hand.salt, hand.commitment)
    result = Dealing(
        hand.rules, hand.shuffle_version, server_seed, hand.client_seed, hand.wager, hand.lines
    ).ending(decision, hand.pay_table.read())
    staked, paid = result["stake_cents"], result["payout_cents"]
    ending = hand_transfers.for_the_ending(hand.id, State.SETTLED, hand.wager_cents, staked, paid)
    ledger.post(wallet, ending, now, lost_cents=staked - paid, is_played=not by_house)

    revealed = {"decision": str(decision), "server_seed": server_seed.hex()}
    _end(hand, State.SETTLED, now, finished_by_house=by_house, **revealed, **result)


@transaction.atomic
def void(player_id: int, hand_id: UUID) -> None:
    """Refund an open hand that can no longer be played. Its side bet was settled, and stands."""
    wallet = ledger.lock(player_id)
    hand = Hand.objects.get(pk=hand_id, player_id=player_id, state=State.OPEN)
    cents, now = hand.stake_cents, _ending_time(wallet, hand)
    ledger.post(
        wallet, hand_transfers.for_the_ending(hand.id, State.VOID, cents, cents, cents), now
    )
    _end(hand, State.VOID, now, payout_cents=cents)


def _ending_time(wallet: Wallet, hand: Hand) -> datetime:
    """Give the time to end a hand at: never before its deal, even if the clock was set back."""
    return max(ledger.booking_time(wallet), hand.dealt_at)


def _end(hand: Hand, state: State, now: datetime, **result: object) -> None:
    for field, value in {"state": state, "ended_at": now, "salt": None, **result}.items():
        setattr(hand, field, value)
    play_queries.save_ending(hand)
