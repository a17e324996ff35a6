"""Making a hand public, and private again."""

from django.db import transaction

from accounts.events import Actor
from accounts.models import Action, Event
from games.models import Hand
from games.sharing.models import SharedHand


def share(hand: Hand) -> None:
    SharedHand.objects.get_or_create(hand=hand)


@transaction.atomic
def withdraw(actor: Actor, hand: Hand) -> None:
    """End a hand's link. The first time is logged, so that no restore brings the link back."""
    deleted, _ = SharedHand.objects.filter(hand=hand).delete()
    logged = Event.objects.filter(player=hand.player_id, action=Action.LINK_WITHDRAWN)
    if deleted and not logged.filter(subject=str(hand.pk)).exists():
        actor.log(Action.LINK_WITHDRAWN, hand.player_id, hand.pk)
