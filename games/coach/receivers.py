"""What the coach answers to `accounts.signals`."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.coach import strategy_cards
from games.coach.models import Question, StoredCards


@receiver(signals.closing)
def forget(player: User, **_: Any) -> None:
    player.quizzes.all().delete()
    strategy_cards.forget(StoredCards.objects.filter(asked_by=player))


@receiver(signals.gathering_personal_data)
def personal_data(player: User, **_: Any) -> dict[str, Any]:
    quizzes = player.quizzes.values(
        "id", "game", "machine", "kind", "topic", "begun_at", "tried", "right"
    )
    answered = Question.objects.filter(quiz__player=player).exclude(is_right=None)
    own_tables = StoredCards.objects.filter(asked_by=player)
    return {
        "quizzes": [quizzes],
        "quiz_answers": [answered.values("quiz", "number", "cards", "decision", "is_right")],
        "own_pay_tables": [own_tables.values("game", "terms", "coins", "asked_at")],
    }
