"""Deal and decide: the only writer of hands. Each is one transaction, and happens exactly once."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection, transaction
from django.utils import timezone
from uuid6 import uuid7

from accounts import ledger
from accounts.models import Wallet
from accounts.signals import ask
from games import hand_transfers, seeds
from games.bet_checks import Bet, check_bet
from games.engine import GAMES, Record, Rules, Wager, hands
from games.engine.caribbean_stud import Action
from games.engine.shared_deal import join_seeds
from games.jackpot import services as jackpot_services
from games.models import Game, Hand, PayTable, Seat, State
from games.refusals import (
    HandSettled,
    NoSuchHand,
    StaleCommitment,
)
from games.signals import entrant_played


@dataclass(frozen=True, slots=True)
class Receipt:
    hand: Hand
    wallet: Wallet
    next_commitment: str
    is_repeat: bool = False
    counts_in: list[str] | None = None  # the codes of tournaments, if that is already known


class AtASharedTable(Exception):
    """This hand is in play at a table, whose lock comes before any wallet's."""


class _FoundSeat(NamedTuple):
    seat: Seat
    has_an_open_hand: bool  # in any game
    is_an_entrant: bool  # of a tournament at this game that has not ended


def get_or_create_seat(player_id: int, rules: Rules[Any, Any]) -> Seat:
    return _find_or_create_seat(player_id, rules).seat


def _find_or_create_seat(player_id: int, rules: Rules[Any, Any]) -> _FoundSeat:
    """Read a seat. A player who is new to the game gets one, with its first commitment."""
    while not (found := _select_seat(player_id, rules.slug)):
        seeds.check_key()
        salt, commitment = seeds.new_commitment()
        first = {"salt": salt, "commitment": commitment}
        Seat.objects.get_or_create(first, player_id=player_id, game_id=rules.slug)
    return found


@transaction.atomic
def read_seat(player_id: int, rules: Rules[Any, Any]) -> tuple[Seat, dict[str, Hand], Wallet]:
    """Give the seat, the open hands in every game and the wallet, as they are at one moment."""
    wallet = ledger.lock(player_id)
    return get_or_create_seat(player_id, rules), open_hands(player_id), wallet


def open_hands(player_id: int) -> dict[str, Hand]:
    """Give a player's open hands, by game."""
    return open_hands_of_several([player_id])[player_id]


def open_hands_of_several(player_ids: list[int]) -> dict[int, dict[str, Hand]]:
    # Naming the games keeps SQLite from reading each player's whole history.
    found = list(Hand.objects.filter(player_id__in=player_ids, game__in=GAMES, state=State.OPEN))
    return {pk: {hand.game: hand for hand in found if hand.player_id == pk} for pk in player_ids}


def deal(player_id: int, rules: Rules[Any, Any], bet: Bet) -> Receipt:
    with transaction.atomic():
        wallet = ledger.lock(player_id)
        seat, has_an_open_hand, is_an_entrant = _find_or_create_seat(player_id, rules)
        if bet.commitment == seat.commitment:
            check_bet(wallet, seat.game, open_hands(player_id) if has_an_open_hand else {}, bet)
            return _deal(wallet, seat, bet, is_an_entrant)
        earlier = Hand.objects.filter(
            commitment=bet.commitment, player_id=player_id, game=rules.slug, seat=None
        ).first()
        if earlier and bet.is_the_bet_of(earlier):
            return Receipt(earlier, wallet, seat.commitment, is_repeat=True)
    # This is raised outside the transaction, so that a seat made just now keeps the commitment that
    # the refusal names.
    raise StaleCommitment(seat.commitment)


def _deal(wallet: Wallet, seat: Seat, bet: Bet, is_an_entrant: bool) -> Receipt:
    now, wager = ledger.booking_time(wallet), bet.wager
    server_seed = seeds.committed_seed(seat.salt, seat.commitment)
    hand = Hand(
        id=uuid7(), player_id=wallet.pk, pay_table=seat.game.pay_table, dealt_at=now, salt=seat.salt
    )
    _open(wallet, hand, hands.deal(seat.game.rules, wager, server_seed, bet.client_seed), wager)

    seat.salt, seat.commitment = seeds.new_commitment()
    seat.last_wager = wager
    seat.save()
    counts_in = _tell_the_tournaments(hand) if is_an_entrant else []

    # The meter comes last, because every other side bet waits from here until the commit.
    if wager.side_bet:
        _settle_the_side_bet(wallet, hand, bet.side_terms_version)
    return Receipt(hand, wallet, seat.commitment, counts_in=counts_in)


def _open(wallet: Wallet, hand: Hand, record: Record, wager: Wager) -> None:
    hand.record, hand.has_a_side_bet = record, wager.side_bet
    hand.save(force_insert=True)
    stakes = hand_transfers.for_the_deal(hand.id, record)
    stakes += hand_transfers.for_the_side_bet(hand.id) if wager.side_bet else []
    ledger.post(wallet, stakes, hand.dealt_at, lost_cents=wager.side_cents, is_played=True)


def _settle_the_side_bet(wallet: Wallet, hand: Hand, terms_version: int | None) -> None:
    won_cents = jackpot_services.take_side_bet(hand, terms_version).payout_cents
    if prize := hand_transfers.for_the_side_prize(hand.id, won_cents):
        ledger.post(wallet, prize, hand.dealt_at, lost_cents=-won_cents)


def _tell_the_tournaments(hand: Hand) -> list[str]:
    return [code for codes in ask(entrant_played, hand=hand) for code in codes]


@transaction.atomic
def decide(player_id: int, hand_id: UUID, decision: object, by_house: bool = False) -> Receipt:
    """Settle an open hand of any game. The same decision again gives the same receipt."""
    wallet = ledger.lock(player_id)
    hand, next_commitment, was_an_entrant = _select_hand(hand_id) or (None, "", False)
    if hand is None or hand.player_id != player_id or decision not in hand.rules.decisions:
        raise NoSuchHand

    if hand.is_face_down:
        raise AtASharedTable
    if hand.is_open:
        hand.finished_by_house = by_house
        _settle(wallet, hand, decision, _next_time(wallet, hand), is_played=not by_house)
        counts_in = _tell_the_tournaments(hand) if was_an_entrant else []
        return Receipt(hand, wallet, next_commitment, counts_in=counts_in)
    if hand.decision != str(decision):
        raise HandSettled
    return Receipt(hand, wallet, next_commitment, is_repeat=True)


def _settle(wallet: Wallet, hand: Hand, decision: object, at: datetime, is_played: bool) -> None:
    server_seed = seeds.committed_seed(hand.salt, hand.commitment)
    record = hands.settle(hand.record, server_seed, decision, hand.pay_table.read())
    _end(wallet, hand, State.SETTLED, record, at, is_played)


@transaction.atomic
def void(player_id: int, hand_id: UUID) -> None:
    """Refund an open hand that can no longer be played. Its side bet was settled, and stands."""
    wallet = ledger.lock(player_id)
    hand = Hand.objects.get(pk=hand_id, player_id=player_id, state=State.OPEN, seat=None)
    _refund(wallet, hand, _next_time(wallet, hand))


def _refund(wallet: Wallet, hand: Hand, at: datetime) -> None:
    _end(wallet, hand, State.VOID, hand.record._replace(payout_cents=hand.stake_cents), at)


def _next_time(wallet: Wallet, hand: Hand) -> datetime:
    """Give the time of a hand's next step. It is never before the last, even if the clock is."""
    return max(ledger.booking_time(wallet), hand.decided_at or hand.dealt_at)


def _end(
    wallet: Wallet, hand: Hand, state: State, record: Record, at: datetime, is_played: bool = False
) -> None:
    ending = hand_transfers.for_the_ending(hand.id, state, record)
    ledger.post(wallet, ending, at, lost_cents=-record.net_cents, is_played=is_played)
    hand.state, hand.ended_at, hand.salt = state, at, None
    hand.record = record
    hand.save(update_fields=Hand.guard.open_columns)


# The next three are for `games.tables`, which holds the locks of the table and of the wallets.


def deal_a_round(
    wallets: Mapping[int, Wallet], bets: Mapping[int, Bet], pay_table: PayTable, salt: bytes
) -> None:
    """Deal the hands of a round, all at one time. `wallets` and `bets` are by seat."""
    now = max(map(ledger.booking_time, wallets.values()))
    (commitment,) = {bet.commitment for bet in bets.values()}
    seats = {seat: (bet.wager, bet.client_seed) for seat, bet in bets.items()}
    records = hands.deal_a_round(seeds.committed_seed(salt, commitment), seats)
    for seat, record in zip(sorted(bets), records, strict=True):
        wallet, bet = wallets[seat], bets[seat]
        hand = Hand(id=uuid7(), player_id=wallet.pk, pay_table=pay_table, dealt_at=now, salt=salt)
        _open(wallet, hand, record, bet.wager)
        if bet.wager.side_bet:
            _settle_the_side_bet(wallet, hand, bet.side_terms_version)


def decide_in_a_round(wallet: Wallet, hand: Hand, action: Action, by_house: bool = False) -> None:
    """Record a decision and take any bet. The hand stays open until the showdown."""
    hand.decision, hand.finished_by_house = action.value, by_house
    hand.stake_cents += hand.rules.raise_cents(hand.wager, action)
    hand.decided_at = at = _next_time(wallet, hand)
    bet = hand_transfers.for_the_raise(hand.id, hand.record)
    ledger.post(wallet, bet, at, is_played=not by_house)
    hand.save(update_fields=["decision", "finished_by_house", "stake_cents", "decided_at"])


def end_a_round(wallets: Mapping[int, Wallet], its_hands: Sequence[Hand], is_void: bool) -> None:
    """Settle or refund every hand of a round at one time. `wallets` are by player."""
    at = max(_next_time(wallets[hand.player_id], hand) for hand in its_hands)
    for hand in its_hands:
        if is_void:
            _refund(wallets[hand.player_id], hand, at)
        else:
            hand.table_seeds = join_seeds([each.client_seed for each in its_hands])
            _settle(wallets[hand.player_id], hand, Action(hand.decision), at, is_played=False)


# A bet's two reads are raw SQL. Built by the ORM, they would put a deal over its budget of time.
_IS_AN_ENTRANT = """EXISTS (
    SELECT 1 FROM tournaments_entry entry
    JOIN tournaments_tournament tournament ON tournament.id = entry.tournament_id
    WHERE entry.player_id = seat.player_id AND tournament.game = seat.game_id
    AND (tournament.ends_at IS NULL OR tournament.ends_at > {at})
) AS is_an_entrant"""
# Naming the games keeps SQLite from reading through the player's whole history.
_SEAT = f"""
    SELECT seat.*, game.is_open, game.pay_table_id, pay_table.terms, EXISTS (
        SELECT 1 FROM games_hand hand WHERE hand.player_id = seat.player_id AND hand.state = 'open'
        AND hand.game IN ({", ".join(["%s"] * len(GAMES))})
    ) AS has_an_open_hand, {_IS_AN_ENTRANT.format(at="%s")}
    FROM games_seat seat
    JOIN games_game game ON game.slug = seat.game_id
    JOIN games_paytable pay_table ON pay_table.id = game.pay_table_id
    WHERE seat.player_id = %s AND seat.game_id = %s
"""
_HAND = f"""
    SELECT hand.*, pay_table.terms, seat.commitment AS next_commitment,
        EXISTS (SELECT 1 FROM jackpot_meterrow WHERE hand_id = hand.id) AS has_a_side_bet,
        {_IS_AN_ENTRANT.format(at="hand.dealt_at")}
    FROM games_hand hand
    JOIN games_paytable pay_table ON pay_table.id = hand.pay_table_id
    LEFT JOIN games_seat seat ON seat.player_id = hand.player_id AND seat.game_id = hand.game
    WHERE hand.id = %s
"""


def _select_seat(player_id: int, game: str) -> _FoundSeat | None:
    """Read a seat with the terms in force."""
    found: Any
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    for found in Seat.objects.raw(_SEAT, [*GAMES, now, player_id, game]):
        pay_table = PayTable(id=found.pay_table_id, game=game, terms=json.loads(found.terms))
        found.game = Game(slug=game, pay_table=pay_table, is_open=found.is_open)
        return _FoundSeat(found, found.has_an_open_hand, found.is_an_entrant)
    return None


def _select_hand(hand_id: UUID) -> tuple[Hand, str, bool] | None:
    """Read a hand with its terms, the seat's commitment, and whether it was dealt to an entrant."""
    found: Any
    for found in Hand.objects.raw(_HAND, [Hand._meta.pk.get_db_prep_value(hand_id, connection)]):
        terms = json.loads(found.terms)
        found.pay_table = PayTable(id=found.pay_table_id, game=found.game, terms=terms)
        return found, found.next_commitment, found.is_an_entrant
    return None
