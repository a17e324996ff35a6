"""Have a sitting planned in a process of its own."""

from functools import lru_cache

from core import jobs
from games.engine import Wager
from games.odds.jobs import Plan, Table, plan_sitting

LIMITS = jobs.Limits(seconds=25, megabytes=300)


@lru_cache(maxsize=16)
def plan(table: Table, wager: Wager, balance_cents: int, hands: int) -> Plan:
    """Raises TooLarge if the sitting is past a limit, and `jobs.Busy` or `jobs.Failed`."""
    with jobs.one_at_a_time("planner"):
        return jobs.run(LIMITS, plan_sitting, table, wager, balance_cents, hands)
