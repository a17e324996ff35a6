"""What a player's machines answer to `accounts.signals`."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User


@receiver(signals.closing)
def forget_machines(player: User, **_: Any) -> None:
    player.machines.all().delete()


@receiver(signals.gathering_personal_data)
def personal_data(player: User, **_: Any) -> dict[str, Any]:
    fields = "id", "name", "game", "terms", "coin_cents", "meter_cents", "added_at"
    return {"machines": [player.machines.values(*fields)]}
