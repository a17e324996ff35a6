"""What the games answer to `accounts.signals`."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import Transfer, User
from accounts.selectors import Cause
from games import hand_transfers, play
from games.engine import GAMES
from games.kinds import ended_hands, own_hands_as_json
from games.models import Hand


@receiver(signals.asking_for_open_games)
def open_games(player_id: int, **_: Any) -> list[str]:
    return [hand.rules.name for hand in play.open_hands(player_id).values()]


@receiver(signals.describing_transfers)
def causes(transfers: list[Transfer], **_: Any) -> dict[str, Cause]:
    hand_ids = {each.key: hand_transfers.hand_id_in(each.key) for each in transfers}
    hands = Hand.objects.filter(pk__in=[*filter(None, hand_ids.values())])
    found = {pk: Cause(pk, game, GAMES[game].name) for pk, game in hands.values_list("pk", "game")}
    return {key: found.get(pk, Cause(pk)) for key, pk in hand_ids.items() if pk}


@receiver(signals.gathering_personal_data)
def personal_data(player: User, **_: Any) -> dict[str, Any]:
    open_hands = own_hands_as_json([*play.open_hands(player.pk).values()])
    return {"open_hands": [open_hands], "hands": ended_hands(player.pk)}
