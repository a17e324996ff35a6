"""Strategy cards: a page asks for them, the worker makes them, and nothing waits for that."""

import hashlib
from datetime import timedelta
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import CannotBeDone
from core import leases
from games.coach.models import StoredCards
from games.engine import GAMES
from games.lazy_solver import solver_for, strategist_for
from games.models import Game, PayTable
from games.odds.strategy.strategist import StrategyCard

# Raise this when cards are chosen differently, so that they are all made again.
VERSION = 1
OWN_TABLES_KEPT_FOR = timedelta(days=30)


def key_of(game: str, table: Any, coins: int) -> str:
    """Name a column by its prizes for each coin, so that columns which play alike share cards."""
    column = [VERSION, game, *map(str, solver_for(game).nets(table, coins))]
    return hashlib.sha256(repr(column).encode()).hexdigest()[:32]


def ready(key: str) -> dict[str, StrategyCard] | None:
    try:
        return _read(key)
    except StoredCards.DoesNotExist:
        return None


@lru_cache(maxsize=32)  # cards never change once they are made, and an exception is not cached
def _read(key: str) -> dict[str, StrategyCard]:
    stored: Any = StoredCards.objects.get(key=key, cards__isnull=False).cards
    return {size: StrategyCard.read(card) for size, card in stored.items()}


def ask_for(game: str, table: Any, coins: int) -> str:
    """Have the cards of one of the site's own tables made, if they are not, and give their key."""
    key = key_of(game, table, coins)
    if not ready(key):
        _store(key, game, table, coins)
    return key


def ask_for_own_table(player: User, game: str, table: Any, coins: int) -> str:
    key = key_of(game, table, coins)
    if _to_make().filter(asked_by=player).exclude(key=key).exists():
        raise CannotBeDone(_("Your last card is still being made. Ask for this one in a moment."))
    _store(key, game, table, coins, player)
    return key


def _store(key: str, game: str, table: Any, coins: int, player: User | None = None) -> None:
    column = {"game": game, "terms": GAMES[game].write_table(table), "coins": coins}
    StoredCards.objects.get_or_create(column | {"asked_by": player}, key=key)


def _to_make() -> QuerySet[StoredCards]:
    return StoredCards.objects.filter(cards__isnull=True)


def make_next() -> None:
    """Make one column's cards: the site's own first, then a player's, then any live table's."""
    if not _to_make().exists():
        live = (
            (game.slug, game.pay_table.read(), game.rules.columns[-1]) for game in Game.in_order()
        )
        if column := next((each for each in live if not ready(key_of(*each))), None):
            ask_for(*column)
    if work := leases.claim(_to_make().filter(asked_by=None)) or leases.claim(_to_make()):
        table = GAMES[work.game].read_table(work.terms)
        made = strategist_for(work.game).make_cards(table, work.coins)
        cards = {size: card.stored() for size, card in made.items()}
        StoredCards.objects.filter(pk=work.pk).update(cards=cards)


def forget_old_own_tables() -> None:
    long_ago = timezone.now() - OWN_TABLES_KEPT_FOR
    forget(StoredCards.objects.filter(asked_by__isnull=False, asked_at__lt=long_ago))


def forget(asked_for: QuerySet[StoredCards]) -> None:
    """Delete cards that players asked for. The site keeps those of its published tables."""
    published = [
        key_of(table.game, table.read(), coins)
        for table in PayTable.objects.filter(game__in=asked_for.values("game"))
        for coins in GAMES[table.game].columns
    ]
    asked_for.filter(key__in=published).update(asked_by=None)
    asked_for.delete()
