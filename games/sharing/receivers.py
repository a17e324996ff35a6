"""What shared hands answer to `accounts.signals`."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.sharing.models import SharedHand


@receiver(signals.closing)
def forget_links(player: User, **_: Any) -> None:
    SharedHand.objects.filter(hand__player=player).delete()


@receiver(signals.gathering_personal_data)
def personal_data(player: User, **_: Any) -> dict[str, Any]:
    shared = SharedHand.objects.filter(hand__player=player)
    return {"shared_hands": [shared.values("hand", "token")]}
