"""What the coach does about graded hands, removed machines, and `accounts.signals`."""

from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.coach import difference_drills, strategy_cards
from games.coach.models import Question, Quiz, StoredCards
from games.models import PayTable
from games.my_machines.models import OwnMachine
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


@receiver(post_delete, sender=OwnMachine)
def forget_comparisons(instance: OwnMachine, **_: Any) -> None:
    """Delete the drills that compared the player's other machines with this one."""
    topic = difference_drills.topic_of(instance)
    Quiz.objects.filter(player_id=instance.player_id, topic=topic).delete()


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
