"""The drill on the hands that are played differently on a player's machine and on a rival.

Its topic is `differences.` and the rival's id.
"""

import random

from django.utils.translation import gettext as _

from games.engine import Card, Cards, read_cards
from games.engine.cards import SUITS
from games.my_machines import odds
from games.my_machines.models import OwnMachine

_PREFIX = "differences."


def topic_of(rival: OwnMachine) -> str:
    return f"{_PREFIX}{rival.pk}"


def is_about_one(topic: str) -> bool:
    return topic.startswith(_PREFIX)


def by_topic(machine: OwnMachine | None) -> dict[str, OwnMachine]:
    """Give each rival that a machine can have. A table of the site's has none."""
    if not machine:
        return {}
    others = machine.player.machines.exclude(pk=machine.pk)
    return {topic_of(each): each for each in others if odds.can_be_dealt_alike(machine, each)}


def title(rival: OwnMachine) -> str:
    return _("Hands played differently on %(machine)s") % {"machine": rival.name}


def pick_hand(machine: OwnMachine, rival: OwnMachine) -> Cards | None:
    """Pick a hand that the two play differently, in any suits and order. There may be none."""
    if not (hands := odds.differences(machine, rival).hands_to_drill):
        return None
    suits = str.maketrans("".join(SUITS), "".join(random.sample(SUITS, len(SUITS))))
    cards = [Card(card.translate(suits)) for card in read_cards(random.choice(hands))]
    return tuple(random.sample(cards, len(cards)))
