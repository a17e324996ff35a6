"""The 7,462 strengths that a hand of Caribbean Stud can have, numbered from the weakest."""

from bisect import bisect_left
from functools import cache
from typing import NamedTuple

import numpy as np

from games.engine.caribbean_stud import ACE_KING, Category, strength_of_ranks
from games.solver.rank_sets import WILD, Ints, rank_sets


class Strengths(NamedTuple):
    ranks: Ints  # [strength, place], ascending
    is_flush: list[bool]
    categories: list[Category]
    number: Ints  # [rank set, whether it is suited]
    qualifying: int  # the weakest that the dealer plays


@cache
def strengths() -> Strengths:
    members = rank_sets().members
    found = sorted(
        (strength_of_ranks(tuple([rank + 2 for rank in ranks]), suited), index, suited)
        for index, ranks in enumerate(members)
        if len(ranks) == 5 and WILD not in ranks
        for suited in ((False, True) if len(set(ranks)) == 5 else (False,))
    )
    ordered, sets, is_flush = map(list, zip(*found, strict=True))
    number = np.zeros((len(members) + 1, 2), np.int64)
    number[sets, np.array(is_flush, np.int64)] = np.arange(len(found))
    return Strengths(
        ranks=np.array([members[index] for index in sets]),
        is_flush=is_flush,
        categories=[strength.category for strength in ordered],
        number=number,
        qualifying=bisect_left(ordered, ACE_KING),
    )
