"""Give every seat a new commitment, after a restore or with a new dealing key."""

from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.events import Actor
from accounts.models import Action
from accounts.refusals import Refusal
from games import play, seeds
from games.models import DealingKey, Hand, Seat, State
from games.operations import abandoned_hands


class Reissued(NamedTuple):
    hands_finished: int
    hands_void: int
    commitments: int

    def __str__(self) -> str:
        return (
            f"Open hands finished by the house: {self.hands_finished:,}. "
            f"Void and refunded: {self.hands_void:,}. New commitments: {self.commitments:,}."
        )


@transaction.atomic
def reissue(actor: Actor, action: Action, old_key: str | None, new_key: str) -> Reissued:
    """End every open hand, and give every seat a new commitment under `new_key`.

    With no `old_key`, the cards still to come are lost, so open hands are void.
    """
    hands = list(Hand.objects.filter(state=State.OPEN).select_related("pay_table"))
    unplayable = [hand for hand in hands if not (old_key and _finish(hand, old_key))]
    for hand in unplayable:
        play.void(hand.player_id, hand.id)

    seats, now = list(Seat.objects.all()), timezone.now()
    with seeds.using_key(new_key):
        for seat in seats:
            (seat.salt, seat.commitment), seat.reissued_at = seeds.new_commitment(), now
    Seat.objects.bulk_update(seats, ["salt", "commitment", "reissued_at"], batch_size=200)
    in_use = {"fingerprint": seeds.fingerprint(new_key), "is_exposed": False}
    DealingKey.objects.update_or_create(in_use, pk=1)

    done = Reissued(len(hands) - len(unplayable), len(unplayable), len(seats))
    actor.log(action, after=done._asdict())
    return done


def _finish(hand: Hand, key: str) -> bool:
    try:
        with seeds.using_key(key):
            abandoned_hands.finish(hand)
    except Refusal:  # it is damaged
        return False
    return True
