"""Strategy cards: a page asks for them, the worker makes them, and nothing waits for that."""

import hashlib
import logging
from datetime import timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import CannotBeDone
from core import jobs, leases
from games.coach.models import CardFailure, StoredCards
from games.engine import GAMES
from games.lazy_solver import solver_for
from games.models import Game, PayTable
from games.my_machines.models import OwnMachine
from games.odds.jobs import Table, make_cards
from games.odds.strategy.strategist import StrategyCard, TooManyChoices

logger = logging.getLogger(__name__)

# Raise this when cards are chosen differently, so that they are all made again.
VERSION = 2
DAY = timedelta(days=1)
OWN_TABLES_KEPT_FOR = 30 * DAY
MOST_FOR_A_PLAYER, MOST_FOR_ALL_PLAYERS = 40, 500  # cards for their own tables, in a day
LIMITS = jobs.Limits(seconds=110, megabytes=380)  # which ends within its lease
MOST_TRIES = 3


class OneAtATime(CannotBeDone):
    """Another of the player's cards is still being made."""


class Asked(NamedTuple):
    key: str
    refusal: str = ""  # why the cards will not be made today

    @property
    def is_on_its_way(self) -> bool:
        return not (self.refusal or ready(self.key) or failed().filter(key=self.key).exists())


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


def ask(game: str, table: Any, coins: int, machine: OwnMachine | None) -> Asked:
    """Ask for the cards of a player's machine or, with none, of one of the site's tables.

    Cards of the named tables are the site's, and count against no player's limits.
    """
    key, known = key_of(game, table, coins), GAMES[game].known_tables.values()
    if not machine or ready(key) or key in (key_of(game, each, coins) for each in known):
        return Asked(ask_for(game, table, coins))
    try:
        ask_for_own_table(machine.player, game, table, coins)
    except OneAtATime:
        pass  # whatever waits for this card asks for it again
    except CannotBeDone as refusal:
        return Asked(key, str(refusal))
    return Asked(key)


def ask_for_own_table(player: User, game: str, table: Any, coins: int) -> str:
    if not any(net > -1 for net in solver_for(game).nets(table, coins)):
        raise CannotBeDone(_("That table pays nothing, so it has no best play."))
    key = key_of(game, table, coins)
    if StoredCards.objects.filter(key=key).exists():
        return key
    if _to_make().filter(asked_by=player).exists():
        raise OneAtATime(_("Your last card is still being made. Ask for this one in a moment."))
    lately = StoredCards.objects.filter(asked_at__gt=timezone.now() - DAY).exclude(asked_by=None)
    if lately.filter(asked_by=player).count() >= MOST_FOR_A_PLAYER:
        raise CannotBeDone(_("You have had all the cards that one day allows. Ask again tomorrow."))
    if lately.count() >= MOST_FOR_ALL_PLAYERS:
        raise CannotBeDone(_("The site has made all the cards it can today. Ask again tomorrow."))
    _store(key, game, table, coins, player)
    return key


def _store(key: str, game: str, table: Any, coins: int, player: User | None = None) -> None:
    column = {"game": game, "terms": GAMES[game].write_table(table), "coins": coins}
    StoredCards.objects.get_or_create(column | {"asked_by": player}, key=key)


def _to_make() -> QuerySet[StoredCards]:
    return StoredCards.objects.filter(cards__isnull=True, failure="")


def failed() -> QuerySet[StoredCards]:
    return StoredCards.objects.exclude(failure="")


def _live_column_never_asked_for() -> tuple[str, Any, int] | None:
    """Every game's card for the most coins comes before any for one coin."""
    tables = [(game.slug, game.pay_table.read()) for game in Game.in_order()]
    live = [(game, table, GAMES[game].columns[end]) for end in (-1, 0) for game, table in tables]
    by_key = {key_of(*column): column for column in live}
    asked_for = set(StoredCards.objects.filter(key__in=by_key).values_list("key", flat=True))
    return next((column for key, column in by_key.items() if key not in asked_for), None)


def has_work() -> bool:
    return leases.unclaimed(_to_make()).exists() or _live_column_never_asked_for() is not None


def make_next() -> None:
    """Make one column's cards: the site's own first, then a player's, then any live table's."""
    if not leases.unclaimed(_to_make()).exists() and (column := _live_column_never_asked_for()):
        ask_for(*column)
    if work := leases.claim(_to_make().filter(asked_by=None)) or leases.claim(_to_make()):
        _make(work)


def _make(work: StoredCards) -> None:
    """Try to make some cards. After a failure the lease is left to run out, to space the tries."""
    row = StoredCards.objects.filter(pk=work.pk)
    if work.tries < MOST_TRIES:
        row.update(tries=work.tries + 1)  # counted first, in case this worker dies too
        table = Table.of(work.game, GAMES[work.game].read_table(work.terms))
        try:
            row.update(cards=jobs.run(LIMITS, make_cards, table, work.coins))
            return
        except TooManyChoices:
            logger.warning("Too many holds are close to make the strategy cards %s.", work.key)
            row.update(failure=CardFailure.TOO_MANY_CHOICES)
            return
        except Exception:
            logger.exception("The strategy cards %s were not made.", work.key)
    if work.tries + 1 >= MOST_TRIES:
        row.update(failure=CardFailure.GAVE_UP)


def forget_what_has_expired() -> None:
    """Delete players' old cards. A failure is kept for a day, and may then be asked for again."""
    now = timezone.now()
    failed().filter(asked_at__lt=now - DAY).delete()
    old = StoredCards.objects.filter(asked_at__lt=now - OWN_TABLES_KEPT_FOR).exclude(asked_by=None)
    if old.exists():
        forget(old)


def forget(asked_for: QuerySet[StoredCards]) -> None:
    """Delete cards that players asked for. The site keeps those of its published tables."""
    published = [
        key_of(table.game, table.read(), coins)
        for table in PayTable.objects.filter(game__in=asked_for.values("game"))
        for coins in GAMES[table.game].columns
    ]
    asked_for.filter(key__in=published).update(asked_by=None)
    asked_for.delete()
