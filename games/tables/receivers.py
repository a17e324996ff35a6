"""What shared tables answer to `accounts.signals` and `games.signals`."""

from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.services import Reissued
from games.signals import reissuing_seeds, terms_changed
from games.tables.selectors import table_sat_at
from games.tables.services import house, seating


@receiver(signals.closing)
def free_their_seat(player: User, **_: Any) -> None:
    """Free it afterwards, as the table's lock would have had to come before the wallet's."""
    if table := table_sat_at(player.pk):
        transaction.on_commit(partial(seating.leave, table.code, player.pk), robust=True)


@receiver(signals.gathering_personal_data)
def personal_data(player: User, **_: Any) -> dict[str, Any]:
    of_a_place = ("seat", "is_sent_away", "active_at", "played_at", "net_cents", "reaction")
    return {"tables": [player.places.values("table_id", "table__made_at", *of_a_place)]}


@receiver(signals.name_changed)
def show_a_changed_name(player_id: int, **_: Any) -> None:
    house.show_a_changed_name(player_id)


@receiver(terms_changed)
def show_new_terms(**_: Any) -> None:
    house.show_new_terms()


@receiver(reissuing_seeds)
def reissue(old_key: str | None, new_key: str, **_: Any) -> Reissued:
    return house.reissue(old_key, new_key)
