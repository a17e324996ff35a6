"""Hands to practise on, with nothing at stake, and the topics that a drill can be about.

Beside `hard` and `mistakes`, a topic is the code of a best play, such as `a-low-pair`. After a dot
may come the play that tempts instead: `a-low-pair.four-to-an-open-straight`.
"""

import random
from typing import Any

from django.utils.translation import gettext, gettext_lazy

from games.coach import difference_drills, grading, practice_hands, selectors, strategy_cards
from games.coach.wording.plays import name_drill
from games.engine import GAMES, Cards, read_cards
from games.lazy_solver import strategist_for
from games.models import Hand
from games.my_machines.models import OwnMachine
from games.odds.strategy.plays import Play

HARD, MISTAKES = "hard", "mistakes"
_TITLES = {HARD: gettext_lazy("Hard hands"), MISTAKES: gettext_lazy("My own mistakes")}

MISTAKES_TRIED = 100


def hard_hand(game: str, table: Any, coins: int) -> Cards:
    """Pick a close call between two plays that a learner would weigh."""
    return practice_hands.close_call(game, table, coins, _chance())


def _chance() -> random.Random:
    """Make a generator for one hand. It follows from the `random` module's seed."""
    return random.Random(random.getrandbits(128))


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
    if other := difference_drills.by_topic(machine).get(topic):
        return difference_drills.title(other)
    if machine and difference_drills.is_one(topic):
        raise ValueError(gettext("You have no such machine to compare this one with."))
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
    others = difference_drills.by_topic(machine)
    versus = {topic: difference_drills.title(other) for topic, other in others.items()}
    return fixed | on_the_card | versus


def hand_about(game: str, topic: str, table: Any, coins: int) -> Cards:
    """Pick a hand of a topic. Raises ValueError if the game has no such topic."""
    if topic == HARD:
        return hard_hand(game, table, coins)
    return practice_hands.drill_hand(game, _plays_in(game, topic), table, coins, _chance())


def _plays_in(game: str, topic: str) -> list[Play]:
    known = {play.code(GAMES[game]): play for play in strategist_for(game).plays()}
    codes = topic.split(".")
    if len(codes) > 2 or not known.keys() >= {*codes}:
        raise ValueError(gettext("%(game)s has no such drill.") % {"game": GAMES[game].name})
    return [known[code] for code in codes]
