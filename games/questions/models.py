"""A question about a hand. It is deleted with its player's account, as both texts may name them."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.models import Hand

MOST_CHARACTERS = 1000


class HandQuestion(models.Model):
    hand = models.ForeignKey(Hand, models.PROTECT, related_name="questions")
    player = models.ForeignKey(User, models.PROTECT, related_name="hand_questions")
    text = models.TextField()
    asked_at = models.DateTimeField(default=timezone.now)
    answer = models.TextField(default="")
    answered_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    answered_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["asked_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["hand"], condition=Q(answered_at=None), name="one_question_waits_a_hand"
            )
        ]

    def __str__(self) -> str:
        return f"Question about hand {self.hand_id}"
