"""What a drill can be about, and finding hands for it.

Beside `hard` and `mistakes`, a topic is the code of a best play, such as `a-low-pair`. After a dot
may come the play that tempts instead: `a-low-pair.four-to-an-open-straight`.
"""

import random
from typing import Any

from django.utils.translation import gettext, gettext_lazy

from games.coach import practice, strategy_cards
from games.coach.wording.plays import name_drill
from games.engine import GAMES, Cards, read_cards
from games.lazy_solver import building_tables_once, strategist_for
from games.strategy.plays import Play

HARD, MISTAKES = "hard", "mistakes"
_FIXED = {HARD: gettext_lazy("Hard hands"), MISTAKES: gettext_lazy("My own mistakes")}
_DEALS_TRIED = 240
_COMPARED = 6


def code_for(game: str, *plays: Play) -> str:
    return ".".join(play.code(GAMES[game]) for play in plays)


def title(game: str, topic: str) -> str:
    """Word a topic. Raises ValueError if the game has no such topic."""
    if topic in _FIXED:
        return str(_FIXED[topic])
    return name_drill(GAMES[game], _plays_in(game, topic))


def on_offer(game: str, table: Any, coins: int) -> dict[str, str]:
    """Give the title of each topic to choose from. The kinds of hand are those on the full card."""
    made = strategy_cards.ready(strategy_cards.ask_for(game, table, coins))
    rules, strategist = GAMES[game], strategist_for(game)
    plays = (
        strategist.classify(read_cards(step.example), rules.read_decision(step.example_decision))
        for step in (made["full"].steps if made else ())
    )
    fixed = {topic: str(words) for topic, words in _FIXED.items()}
    return fixed | {play.code(rules): name_drill(rules, [play]) for play in plays}


def hand_about(game: str, topic: str, table: Any, coins: int) -> Cards:
    """Find a hand of a topic, and among a few of them the closest call that is worth learning."""
    if topic == HARD:
        return practice.hard_hand(game, table, coins)
    strategist, chance = strategist_for(game), random.Random()
    solver, plays = strategist.solver, _plays_in(game, topic)
    hands = [strategist.deal_with(chance.choice(plays), chance) for _ in range(_DEALS_TRIED)]
    with building_tables_once(f"grade {game}"):
        bests = map(strategist.classify, hands, solver.best_decisions(hands, table, coins))

    def offers(cards: Cards, play: Play) -> bool:
        return any(strategist.classify(cards, each) == play for each in solver.rules.decisions)

    # Some hands in which the tempting play is right are mixed in, or the drill would be a giveaway.
    wanted = plays[0] if chance.random() < 0.7 else plays[-1]
    found = [
        (best, cards)
        for cards, best in zip(hands, bests, strict=True)
        if best in plays and all(offers(cards, play) for play in plays)
    ]
    fitting = [cards for best, cards in found if best == wanted] or [cards for _, cards in found]

    def lead(cards: Cards) -> tuple[bool, Any]:
        ahead_by = practice.lead_of_the_best(solver.advise(cards, table, coins))
        return ahead_by < practice.TOO_CLOSE, ahead_by

    return min(fitting[:_COMPARED] or hands[:1], key=lead)


def _plays_in(game: str, topic: str) -> list[Play]:
    known = {play.code(GAMES[game]): play for play in strategist_for(game).plays()}
    codes = topic.split(".")
    if len(codes) > 2 or not known.keys() >= {*codes}:
        raise ValueError(gettext("%(game)s has no such drill.") % {"game": GAMES[game].name})
    return [known[code] for code in codes]
