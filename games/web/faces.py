from typing import Any

from games.models import Hand
from games.web import caribbean_stud, double_joker

FACES = {face.rules.slug: face for face in (double_joker.FACE, caribbean_stud.FACE)}


def as_json(hand: Hand) -> dict[str, Any]:
    return FACES[hand.game].hand.to_representation(hand)
