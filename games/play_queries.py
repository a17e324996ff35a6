"""The statements of a deal and a decision, written by hand because every bet runs them.

The ORM builds its SQL anew each time. docs/performance.md says what that would cost a bet.
"""

import json
from typing import NamedTuple
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS
from django.utils import timezone

from casino.common import sql
from games.engine import GAMES
from games.jackpot.models import MeterRow
from games.models import Game, Hand, PayTable, Seat

# Naming the games keeps SQLite from reading through the player's whole history.
_HAS_AN_OPEN_HAND = f"""EXISTS (
    SELECT 1 FROM games_hand hand WHERE hand.player_id = %s AND hand.state = 'open'
    AND hand.game IN ({", ".join(["%s"] * len(GAMES))})
)"""
# This spares everyone who is in no tournament the query for where their hand counts.
_IS_AN_ENTRANT = """EXISTS (
    SELECT 1 FROM tournaments_entry entry
    JOIN tournaments_tournament tournament ON tournament.id = entry.tournament_id
    WHERE entry.player_id = {player} AND tournament.game = {game}
    AND (tournament.ends_at IS NULL OR tournament.ends_at > {at})
)"""
_READ_SEAT = f"""
    SELECT {_HAS_AN_OPEN_HAND},
        {_IS_AN_ENTRANT.format(player="seat.player_id", game="seat.game_id", at="%s")},
        game.is_open, pay_table.id, pay_table.terms,
        {sql.columns_of(Seat, "seat")}
    FROM games_seat seat
    JOIN games_game game ON game.slug = seat.game_id
    JOIN games_paytable pay_table ON pay_table.id = game.pay_table_id
    WHERE seat.player_id = %s AND seat.game_id = %s
"""
_READ_HAND = f"""
    SELECT
        (SELECT terms FROM games_paytable WHERE id = hand.pay_table_id),
        (SELECT commitment FROM games_seat
            WHERE player_id = hand.player_id AND game_id = hand.game),
        {_IS_AN_ENTRANT.format(player="hand.player_id", game="hand.game", at="hand.dealt_at")},
        {sql.columns_of(Hand, "hand")}, {sql.columns_of(MeterRow, "side_bet")}
    FROM games_hand hand LEFT JOIN jackpot_meterrow side_bet ON side_bet.hand_id = hand.id
    WHERE hand.id = %s
"""
_SAVE_SEAT = """
    UPDATE games_seat
    SET salt = %s, commitment = %s, last_unit_cents = %s, last_units = %s, last_lines = %s,
        last_side_bet = %s
    WHERE id = %s
"""
_ENDING = Hand.guard.open_columns  # all that may change as a hand ends
_SAVE_ENDING = f"UPDATE games_hand SET {' = %s, '.join(_ENDING)} = %s WHERE id = %s"
_HAND_COLUMNS = [field.attname for field in Hand._meta.concrete_fields]


class FoundSeat(NamedTuple):
    seat: Seat
    has_an_open_hand: bool  # in any game
    is_an_entrant: bool  # of a tournament at this game that has not ended


class FoundHand(NamedTuple):
    hand: Hand
    next_commitment: str
    is_an_entrant: bool  # of a tournament at this game that had not ended at the deal


def read_seat_and_terms(player_id: int, game: str) -> FoundSeat | None:
    """Read a seat, with the terms in force."""
    if not (row := sql.fetch_one(_READ_SEAT, [player_id, *GAMES, timezone.now(), player_id, game])):
        return None
    has_an_open_hand, is_an_entrant, is_open, pay_table_id, terms, *own = row
    seat = Seat.from_db(DEFAULT_DB_ALIAS, (), own)
    pay_table = PayTable(id=pay_table_id, game=game, terms=json.loads(terms))
    seat.game = Game(slug=game, pay_table=pay_table, is_open=is_open)
    return FoundSeat(seat, bool(has_an_open_hand), bool(is_an_entrant))


def read_hand(hand_id: UUID) -> FoundHand | None:
    """Read a hand with its terms, and the commitment to its player's next hand in that game."""
    if not (row := sql.fetch_one(_READ_HAND, [hand_id])):
        return None
    terms, next_commitment, is_an_entrant, _, *rest = row
    own, side = rest[: len(_HAND_COLUMNS) - 1], rest[len(_HAND_COLUMNS) - 1 :]
    hand = Hand.from_db(DEFAULT_DB_ALIAS, (), [hand_id, *own])
    attach_side_bet(hand, MeterRow.from_db(DEFAULT_DB_ALIAS, (), side) if any(side) else None)
    hand.pay_table = PayTable(id=hand.pay_table_id, game=hand.game, terms=json.loads(terms))
    return FoundHand(hand, next_commitment, bool(is_an_entrant))


def attach_side_bet(hand: Hand, side_bet: MeterRow | None) -> None:
    """Tell a hand its side bet, or that it has none, so that no query asks again."""
    Hand._meta.get_field("side_bet").set_cached_value(hand, side_bet)


def insert_hand(hand: Hand) -> None:
    sql.insert(Hand, [{name: getattr(hand, name) for name in _HAND_COLUMNS}])


def save_ending(hand: Hand) -> None:
    sql.execute(_SAVE_ENDING, [*(getattr(hand, name) for name in _ENDING), hand.id])


def save_seat(seat: Seat) -> None:
    last_bet = seat.last_unit_cents, seat.last_units, seat.last_lines, seat.last_side_bet
    sql.execute(_SAVE_SEAT, [seat.salt, seat.commitment, *last_bet, seat.pk])
