"""The two reads of a bet, as raw SQL. Built by the ORM, they would put a deal over its budget."""

import json
from typing import Any
from uuid import UUID

from django.db import connection

from games.engine import GAMES
from games.models import Game, Hand, PayTable, Seat

# Naming the games keeps SQLite from reading through the player's whole history.
_SEAT = f"""
    SELECT seat.*, game.is_open, game.pay_table_id, pay_table.terms, EXISTS (
        SELECT 1 FROM games_hand hand WHERE hand.player_id = seat.player_id AND hand.state = 'open'
        AND hand.game IN ({", ".join(["%s"] * len(GAMES))})
    ) AS player_has_an_open_hand
    FROM games_seat seat
    JOIN games_game game ON game.slug = seat.game_id
    JOIN games_paytable pay_table ON pay_table.id = game.pay_table_id
    WHERE seat.player_id = %s AND seat.game_id = %s
"""
_HAND = """
    SELECT hand.*, pay_table.terms, seat.commitment AS next_commitment,
        EXISTS (SELECT 1 FROM jackpot_meterrow WHERE hand_id = hand.id) AS has_a_side_bet
    FROM games_hand hand
    JOIN games_paytable pay_table ON pay_table.id = hand.pay_table_id
    LEFT JOIN games_seat seat ON seat.player_id = hand.player_id AND seat.game_id = hand.game
    WHERE hand.id = %s
"""


def read_seat(player_id: int, game: str) -> tuple[Seat, bool] | None:
    """Read a seat with the terms in force, and whether its player has an open hand in any game."""
    found: Any
    for found in Seat.objects.raw(_SEAT, [*GAMES, player_id, game]):
        pay_table = PayTable(id=found.pay_table_id, game=game, terms=json.loads(found.terms))
        found.game = Game(slug=game, pay_table=pay_table, is_open=found.is_open)
        return found, found.player_has_an_open_hand
    return None


def read_hand(hand_id: UUID) -> tuple[Hand, str] | None:
    """Read a hand with its terms, and the commitment to its player's next hand in that game."""
    found: Any
    for found in Hand.objects.raw(_HAND, [Hand._meta.pk.get_db_prep_value(hand_id, connection)]):
        terms = json.loads(found.terms)
        found.pay_table = PayTable(id=found.pay_table_id, game=found.game, terms=terms)
        return found, found.next_commitment
    return None
