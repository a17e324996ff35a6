"""The drill on the hands that are played differently on two of a player's machines.

It belongs to one machine. Its topic is `differences.` and the id of the other.
"""

import random
from typing import Any

from django.utils.translation import gettext as _

from games.coach.models import Quiz
from games.engine import Card, Cards, read_cards
from games.engine.cards import SUITS
from games.lazy_solver import advise
from games.my_machines import odds
from games.my_machines.models import OwnMachine

_PREFIX = "differences."


def topic_of(other: OwnMachine) -> str:
    return f"{_PREFIX}{other.pk}"


def is_one(topic: str) -> bool:
    return topic.startswith(_PREFIX)


def by_topic(machine: OwnMachine | None) -> dict[str, OwnMachine]:
    """Give the machines that a machine can be drilled against. A table of the site's has none."""
    if not machine:
        return {}
    others = machine.player.machines.exclude(pk=machine.pk)
    return {topic_of(each): each for each in others if odds.can_be_dealt_alike(machine, each)}


def title(other: OwnMachine) -> str:
    return _("Where it differs from %(machine)s") % {"machine": other.name}


def play_on_the_other(quiz: Quiz, cards: Cards) -> dict[str, Any] | None:
    """Give the name of a drill's other machine, and its best hold. Any other quiz has none."""
    if not is_one(quiz.topic) or not (other := by_topic(quiz.machine).get(quiz.topic)):
        return None
    best = advise(other.game, cards, other.table, other.rules.columns[-1]).best.decision
    return {"name": other.name, "hold": sorted(best.places)}


def pick_hand(machine: OwnMachine, other: OwnMachine) -> Cards | None:
    """Pick a hand that the two play differently, in any suits and order. There may be none."""
    if not (hands := odds.differences(machine, other).hands_to_drill):
        return None
    suits = str.maketrans("".join(SUITS), "".join(random.sample(SUITS, len(SUITS))))
    cards = [Card(card.translate(suits)) for card in read_cards(random.choice(hands))]
    return tuple(random.sample(cards, len(cards)))
