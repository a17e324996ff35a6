"""How rare each row of a pay table is."""

from games.engine import CARIBBEAN_STUD
from games.engine.caribbean_stud import HANDS_OF_A_CATEGORY
from games.models import PayTable
from games.payouts import pricing


def one_in_by_category(pay_table: PayTable, wait: bool = False) -> dict[str, float]:
    """Give in how many hands each category comes once. One that best play never makes is left out.

    A machine's odds are those of best play at five coins, as on its rules page. Stud's are those
    of the deal. This raises what `pricing.prices` does.
    """
    if pay_table.game == CARIBBEAN_STUD.slug:
        ways = HANDS_OF_A_CATEGORY
    else:
        ways = pricing.prices(pay_table, wait)[-1].ways
    all_ways = sum(ways.values())
    return {category: all_ways / count for category, count in ways.items() if count}
