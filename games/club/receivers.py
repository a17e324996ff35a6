"""What the club answers to `accounts.signals` and `games.signals`."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.club import rare_hands, trophies
from games.club.models import RareHand, TrophyCase
from games.coach.grading import TO_GRADE
from games.signals import hands_graded
from games.stored_rows import HandRow

TO_GRADE.stored_in.extend([RareHand, TrophyCase])


@receiver(hands_graded)
def note_the_hands(hands: list[HandRow], grades: list[dict[str, Any]], **_: Any) -> None:
    trophies.store(hands, grades)
    rare_hands.store(hands)


@receiver(signals.gathering_personal_data)
def personal_data(player: User, **_: Any) -> dict[str, Any]:
    return {"trophies": [player.trophy_cases.values("game", "firsts", "run", "longest_run")]}
