"""What the coach answers to `accounts.signals` and `games.signals`."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.coach import strategy_cards
from games.coach.models import Question, StoredCards
from games.models import PayTable
from games.signals import hands_graded
from games.stored_rows import HandRow


@receiver(hands_graded)
def ask_for_cards(hands: list[HandRow], grades: list[dict[str, Any]], **_: Any) -> None:
    """Have the cards made that Statistics will compare these hands' mistakes with."""
    graded = zip(hands, grades, strict=True)
    columns = {(h.pay_table_id, h.record.units) for h, grade in graded if grade["cost_microcents"]}
    tables = PayTable.objects.in_bulk({pk for pk, _coins in columns})
    for pk, coins in columns:
        strategy_cards.ask_for(tables[pk].game, tables[pk].read(), coins)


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
