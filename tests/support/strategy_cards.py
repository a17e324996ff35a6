from games.coach import strategy_cards
from games.engine import GAMES


def make_cards(game):
    """Do the worker's part for a game's house table."""
    key = strategy_cards.ask_for(game, GAMES[game].house_table, GAMES[game].columns[-1])
    while not strategy_cards.ready(key):
        strategy_cards.make_next()
