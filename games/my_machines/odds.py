"""Have machines priced and compared, each time in a process of its own.

Every function here raises SolverBusy if it gets no turn, and NotWorkedOut if its job fails.
"""

import logging
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from django.utils.translation import gettext as _

from accounts.refusals import Refusal
from core import jobs
from games.lazy_solver import SolverBusy
from games.my_machines.models import OwnMachine
from games.odds.jobs import Table, compare_tables, find_changed_steps, price_with_break_even
from games.odds.strategy.strategist import StrategyCard

if TYPE_CHECKING:
    from games.odds.differences import ChangedStep, Differences

logger = logging.getLogger(__name__)

P = ParamSpec("P")
R = TypeVar("R")

LIMITS = jobs.Limits(seconds=30, megabytes=300)


class NotWorkedOut(Refusal):
    code = "unavailable"

    def __init__(self) -> None:
        super().__init__(_("The site could not finish working this out. Try again later."))


def price(machine: OwnMachine) -> tuple[list[dict[str, Any]], int | None]:
    """Give the odds of each column, and the royal at which the machine breaks even."""
    return _price(Table.of(machine.game, machine.table))


def can_be_dealt_alike(first: OwnMachine, second: OwnMachine) -> bool:
    """Say whether two machines have the same deck and wild cards, so that their hands compare."""
    one, other = first.rules, second.rules
    is_alike = (one.deck, one.wild_cards) == (other.deck, other.wild_cards)
    return is_alike and first.is_video_poker and second.is_video_poker


def differences(first: OwnMachine, second: OwnMachine) -> "Differences":
    return _differences(Table.of(first.game, first.table), Table.of(second.game, second.table))


def changed_steps(
    machine: OwnMachine, usual_card: StrategyCard, card: StrategyCard
) -> "list[ChangedStep]":
    """Find where the `card` for a machine's meter plays otherwise than the one without it."""
    usual = Table.of(machine.game, machine.table_without_the_meter)
    return _changed_steps(usual, Table.of(machine.game, machine.table), usual_card, card)


@lru_cache(maxsize=64)
def _price(table: Table) -> tuple[list[dict[str, Any]], int | None]:
    return _run(price_with_break_even, table)


@lru_cache(maxsize=64)
def _differences(first: Table, second: Table) -> "Differences":
    return _run(compare_tables, first, second)


@lru_cache(maxsize=64)
def _changed_steps(
    usual: Table, table: Table, usual_card: StrategyCard, card: StrategyCard
) -> "list[ChangedStep]":
    return _run(find_changed_steps, usual, table, usual_card, card)


def _run(work: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    try:
        with jobs.one_at_a_time("machines"):
            return jobs.run(LIMITS, work, *args, **kwargs)
    except jobs.Failed as failure:
        logger.error("A player's machine was not worked out: %s", failure)
        raise NotWorkedOut from None
    except jobs.Busy:
        raise SolverBusy from None
