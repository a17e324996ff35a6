"""Reading questions: those that wait for an operator, and those just answered."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.questions.models import HandQuestion

NEWS_FOR = timedelta(days=3)


def waiting_questions() -> QuerySet[HandQuestion]:
    return HandQuestion.objects.filter(answered_at=None).select_related("player", "hand__side_bet")


def lately_answered(player_id: int) -> QuerySet[HandQuestion]:
    own = HandQuestion.objects.filter(player=player_id, answered_at__gt=timezone.now() - NEWS_FOR)
    return own.order_by("-answered_at", "-pk")[:3]
