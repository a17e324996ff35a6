from typing import Any

from games.models import Hand
from games.web import caribbean_stud, draw_poker

FACES = {face.rules.slug: face for face in (draw_poker.FACE, caribbean_stud.FACE)}


def as_json(hand: Hand) -> dict[str, Any]:
    return FACES[hand.game].hand.to_representation(hand)
