"""What a drill can be about, and finding hands for it.

Beside `hard` and `mistakes`, a topic is the name of a best play, such as `a-low-pair`. After a dot
may come the play that tempts instead: `a-low-pair.four-to-an-open-straight`.
"""

import random
from typing import Any

from django.utils.text import slugify

from games.coach import practice, strategy_cards
from games.engine import GAMES, Cards, read_cards
from games.lazy_solver import building_tables_once, strategist_for

HARD, MISTAKES = "hard", "mistakes"
_FIXED = {HARD: "Hard hands", MISTAKES: "My own mistakes"}
_DEALS_TRIED = 240
_COMPARED = 6


def code_for(*names: str) -> str:
    return ".".join(map(slugify, names))


def title(game: str, topic: str) -> str:
    """Word a topic. Raises ValueError if the game has no such topic."""
    if topic in _FIXED:
        return _FIXED[topic]
    names = dict.fromkeys(_names_in(game, topic))
    # A title gives no answer away, so it names the two plays in the order of the alphabet.
    words = ", or ".join(sorted(names))
    return words[0].upper() + words[1:]


def on_offer(game: str, table: Any, coins: int) -> dict[str, str]:
    """Give the title of each topic to choose from. The kinds of hand are those on the full card."""
    made = strategy_cards.ready(strategy_cards.ask_for(game, table, coins))
    rules, strategist = GAMES[game], strategist_for(game)
    kinds = (
        code_for(strategist.name(read_cards(s.example), rules.read_decision(s.example_decision)))
        for s in (made["full"].steps if made else ())
    )
    return {topic: title(game, topic) for topic in (*_FIXED, *kinds)}


def hand_about(game: str, topic: str, table: Any, coins: int) -> Cards:
    """Find a hand of a topic, and among a few of them the closest call that is worth learning."""
    if topic == HARD:
        return practice.hard_hand(game, table, coins)
    strategist, chance = strategist_for(game), random.Random()
    solver, names = strategist.solver, _names_in(game, topic)
    hands = [strategist.deal_with(chance.choice(names), chance) for _ in range(_DEALS_TRIED)]
    with building_tables_once(f"grade {game}"):
        bests = solver.best_decisions(hands, table, coins)

    def offers(cards: Cards, name: str) -> bool:
        return any(strategist.name(cards, each) == name for each in solver.rules.decisions)

    # Some hands in which the tempting play is right are mixed in, or the drill would be a giveaway.
    wanted = names[0] if chance.random() < 0.7 else names[-1]
    found = [
        (strategist.name(cards, best), cards)
        for cards, best in zip(hands, bests, strict=True)
        if strategist.name(cards, best) in names and all(offers(cards, name) for name in names)
    ]
    fitting = [cards for name, cards in found if name == wanted] or [cards for _, cards in found]

    def lead(cards: Cards) -> tuple[bool, Any]:
        ahead_by = practice.lead_of_the_best(solver.advise(cards, table, coins))
        return ahead_by < practice.TOO_CLOSE, ahead_by

    return min(fitting[:_COMPARED] or hands[:1], key=lead)


def _names_in(game: str, topic: str) -> list[str]:
    known = {slugify(name): name for name in strategist_for(game).names()}
    codes = topic.split(".")
    if len(codes) > 2 or not known.keys() >= {*codes}:
        raise ValueError(f"{GAMES[game].name} has no such drill.")
    return [known[code] for code in codes]
