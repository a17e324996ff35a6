"""Hands to practise on, with nothing at stake, and the topics that a drill can be about.

Beside `hard` and `mistakes`, a topic is the code of a best play, such as `a-low-pair`. After a dot
may come the play that tempts instead: `a-low-pair.four-to-an-open-straight`.
"""

import random
from collections import defaultdict
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext, gettext_lazy

from games.coach import grading, rivals, selectors, strategy_cards
from games.coach.wording.plays import name_drill
from games.engine import GAMES, Cards, read_cards
from games.lazy_solver import advise, best_decisions, strategist_for
from games.models import Hand
from games.my_machines.models import OwnMachine
from games.odds.strategy.plays import Play

if TYPE_CHECKING:
    from games.solver import Advice

HARD, MISTAKES = "hard", "mistakes"
_TITLES = {HARD: gettext_lazy("Hard hands"), MISTAKES: gettext_lazy("My own mistakes")}

DEALS_FOR_A_HARD_HAND = 40
DEALS_FOR_A_TOPIC = 240
HANDS_COMPARED = 6  # of those that fit a topic
# Below this, two choices differ by too little to be worth learning.
TOO_CLOSE = Fraction(1, 200)
CLOSE = Fraction(1, 5)  # of the best play's worth
WIDEST_LEAD = Fraction(1, 4)
MISTAKES_TRIED = 100


def hard_hand(game: str, table: Any, coins: int) -> Cards:
    """Pick a hand whose best play is a close call, from some random deals.

    Each kind of hand is equally likely, or junk hands would fill the drill.
    """
    rules = GAMES[game]
    by_kind: defaultdict[object, list[tuple[Fraction, Cards]]] = defaultdict(list)
    for _ in range(DEALS_FOR_A_HARD_HAND):
        cards = tuple(random.sample(rules.deck, rules.cards_seen))
        advice = advise(game, cards, table, coins)
        best, lead = advice.best.ev, _lead_of_the_best(advice)
        if TOO_CLOSE <= lead <= min(CLOSE * abs(best), WIDEST_LEAD):
            by_kind[advice.category, round(4 * best)].append((lead, cards))
    return min(random.choice(list(by_kind.values())))[1] if by_kind else cards


def _lead_of_the_best(advice: "Advice") -> Fraction:
    leads = (advice.best.ev - choice.ev for choice in advice.choices)
    return next(filter(None, leads), Fraction())


def past_mistake(player_id: int, game: str, turn: int) -> Hand | None:
    """Pick one of the player's costliest mistakes. Successive turns go through them in a cycle."""
    unsaved, _ = grading.unsaved_grades(player_id)
    worst = selectors.costliest_mistakes(player_id, MISTAKES_TRIED, unsaved, [game])
    return worst[turn % len(worst)].hand if worst else None


def topic_of(game: str, *plays: Play) -> str:
    return ".".join(play.code(GAMES[game]) for play in plays)


def topic_title(game: str, topic: str, machine: OwnMachine | None = None) -> str:
    """Word a topic. Raises ValueError if the game has no such topic."""
    if topic in _TITLES:
        return str(_TITLES[topic])
    if rival := rivals.by_topic(machine).get(topic):
        return rivals.title(rival)
    return name_drill(GAMES[game], _plays_in(game, topic))


def topics_on_offer(
    game: str, table: Any, coins: int, machine: OwnMachine | None = None
) -> dict[str, str]:
    """Give the title of each topic to choose from. The kinds of hand are those on the full card."""
    made = strategy_cards.ready(strategy_cards.ask(game, table, coins, machine).key)
    rules, strategist = GAMES[game], strategist_for(game)
    plays = (
        strategist.classify(read_cards(step.example), rules.read_decision(step.example_decision))
        for step in (made["full"].steps if made else ())
    )
    fixed = {topic: str(words) for topic, words in _TITLES.items()}
    on_the_card = {play.code(rules): name_drill(rules, [play]) for play in plays}
    versus = {topic: rivals.title(rival) for topic, rival in rivals.by_topic(machine).items()}
    return fixed | on_the_card | versus


def hand_about(game: str, topic: str, table: Any, coins: int) -> Cards:
    """Find a hand of a topic, and among a few of them the closest call that is worth learning."""
    if topic == HARD:
        return hard_hand(game, table, coins)
    strategist, chance = strategist_for(game), random.Random()
    solver, plays = strategist.solver, _plays_in(game, topic)
    hands = [strategist.deal_with(chance.choice(plays), chance) for _ in range(DEALS_FOR_A_TOPIC)]
    bests = map(strategist.classify, hands, best_decisions(game, hands, table, coins))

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
        ahead_by = _lead_of_the_best(solver.advise(cards, table, coins))
        return ahead_by < TOO_CLOSE, ahead_by

    return min(fitting[:HANDS_COMPARED] or hands[:1], key=lead)


def _plays_in(game: str, topic: str) -> list[Play]:
    known = {play.code(GAMES[game]): play for play in strategist_for(game).plays()}
    codes = topic.split(".")
    if len(codes) > 2 or not known.keys() >= {*codes}:
        raise ValueError(gettext("%(game)s has no such drill.") % {"game": GAMES[game].name})
    return [known[code] for code in codes]
