"""A shared hand is known by a random token, which ends when its row is deleted."""

import re
import secrets

from django.db import models
from django.urls import reverse

from games.models import Hand


def new_token() -> str:
    return secrets.token_hex(12)


class SharedHand(models.Model):
    hand = models.OneToOneField(Hand, models.PROTECT, primary_key=True, related_name="+")
    token = models.CharField(max_length=24, unique=True, default=new_token)

    def __str__(self) -> str:
        return f"The link to hand {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("shared_hand", args=[self.token])


def typed_part_of_the_seed(hand: Hand) -> str:
    """Give what the player chose of the client seed. A browser adds 32 random hex digits."""
    return re.sub("[0-9a-f]{32}$", "", hand.client_seed)
