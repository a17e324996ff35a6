"""What questions answer to `accounts.signals`."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User


@receiver(signals.closing)
def forget_questions(player: User, **_: Any) -> None:
    player.hand_questions.all().delete()


@receiver(signals.gathering_personal_data)
def personal_data(player: User, **_: Any) -> dict[str, Any]:
    fields = "hand", "text", "asked_at", "answer", "answered_at"
    return {"questions": [player.hand_questions.values(*fields)]}
