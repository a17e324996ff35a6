"""Strategy cards for the tests. Each table's are made once, as that takes seconds."""

import json
from functools import cache

from core import jobs
from games.coach.strategy_cards import LIMITS
from games.coach.wording.steps import describe_notes, quote_step
from games.engine import GAMES
from games.odds.jobs import Table, make_cards
from games.odds.strategy.strategist import StrategyCard
from tests.games.odds.strategy.reader import Reader


def cards_of(game, table=None):
    return _cards_of(Table.of(game, table or GAMES[game].house_table))


@cache
def _cards_of(table):
    stored = jobs.run(LIMITS, make_cards, table, GAMES[table.game].columns[-1])
    return {size: StrategyCard.read(json.loads(json.dumps(each))) for size, each in stored.items()}


def reader_of(game, card):
    rules = GAMES[game]
    return Reader(rules, [quote_step(rules, s) for s in card.steps], describe_notes(rules, card))
