"""Read a table as it stands at one moment. Each step at a table has this done several times.

So its reads are raw SQL. Built by the ORM, they would make full tables slow the other games.
"""

import json
from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import connection

from accounts.models import Wallet
from games.engine import CARIBBEAN_STUD
from games.models import Game, Hand, PayTable
from games.tables.models import Place, Round, Stage, Table, hands_of_the_round
from games.tables.refusals import NoSuchTable

_TABLE = """
    SELECT shared.*, game.is_open, game.pay_table_id, pay_table.terms AS prizes
    FROM tables_table shared, games_game game
    JOIN games_paytable pay_table ON pay_table.id = game.pay_table_id
    WHERE shared.code = %s AND game.slug = %s
"""
_PLACES = """
    SELECT place.*,
        CASE WHEN wallet.is_suspended THEN '' ELSE player.display_name END AS display_name
    FROM tables_place place
    JOIN accounts_user player ON player.id = place.player_id
    JOIN accounts_wallet wallet ON wallet.player_id = place.player_id
    WHERE place.table_id = %s AND (place.seat IS NOT NULL OR place.player_id IN ({}))
"""
_WALLETS = "SELECT * FROM accounts_wallet WHERE player_id IN ({})"
_VERSIONS = "SELECT code, version FROM tables_table WHERE code IN ({})"


class EndedRound(NamedTuple):
    round: Round
    hands: list[Hand]


class Snapshot(NamedTuple):
    """All that is known of a table at one moment. Much of it is for one player's eyes alone."""

    table: Table
    game: Game
    # By player: of the seated, the viewers, and those with a hand. Each has its `display_name`.
    places: dict[int, Any]
    wallets: dict[int, Wallet]  # of the viewers
    hands: list[Hand]  # in play
    last: EndedRound | None


def read(code: str, viewer_ids: Collection[int]) -> Snapshot:
    """Read a table. This takes no lock, so it reads again if the table has changed meanwhile."""
    while True:
        table, game = _read_the_table(code)
        is_dealt = table.stage == Stage.DECISIONS
        hands = list(hands_of_the_round(table.commitment)) if is_dealt else []
        last = _last_round(code, table.last_round_number, table.commitment)
        players = {*viewer_ids, *(hand.player_id for hand in hands + (last.hands if last else []))}
        places = Place.objects.raw(_PLACES.format(_marks(players)), [table.pk, *players])
        wallets = Wallet.objects.raw(_WALLETS.format(_marks(viewer_ids)), [*viewer_ids])
        by_player = (
            {place.player_id: place for place in places},
            {each.pk: each for each in wallets},
        )
        if versions([code]) == [(code, table.version)]:
            return Snapshot(table, game, *by_player, hands, last)


def versions(codes: Collection[str]) -> list[tuple[str, int]]:
    with connection.cursor() as cursor:
        cursor.execute(_VERSIONS.format(_marks(codes)), [*codes])
        return list(cursor.fetchall())


def _marks(values: Collection[object]) -> str:
    return ", ".join(["%s"] * len(values)) or "NULL"


def _read_the_table(code: str) -> tuple[Table, Game]:
    found: Any
    slug = CARIBBEAN_STUD.slug
    for found in Table.objects.raw(_TABLE, [code, slug]):
        pay_table = PayTable(id=found.pay_table_id, game=slug, terms=json.loads(found.prizes))
        return found, Game(slug=slug, pay_table=pay_table, is_open=bool(found.is_open))
    raise NoSuchTable


@lru_cache(maxsize=128)
def _last_round(code: str, number: int | None, _commitment_in_play: str) -> EndedRound | None:
    """Read a table's last round. Cached while one commitment stands, as every event shows it."""
    ended = number and Round.objects.filter(table__code=code, number=number).first()
    return EndedRound(ended, list(hands_of_the_round(ended.commitment))) if ended else None
