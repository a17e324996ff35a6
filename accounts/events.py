"""The event log. An event is written in the transaction of what it records."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.models import Action, Event, User
from accounts.refusals import ChangedTooOften

A_DAY, MOST_IN_A_DAY = timedelta(hours=24), 30


@dataclass(frozen=True)
class Actor:
    """Who does something and why, for the event log. A command on the server has no user."""

    user: User | None = None
    reason: str = ""

    def log(
        self,
        action: Action,
        player_id: int | None = None,
        subject: object = "",
        before: dict[str, Any] | None = None,
        after: dict[str, Any] | None = None,
    ) -> None:
        Event.objects.create(
            action=action,
            actor=self.user,
            player_id=player_id,
            subject=str(subject),
            reason=self.reason,
            before=before or {},
            after=after or {},
        )


def check_not_too_often(player_id: int, action: Action) -> None:
    """Refuse a change that a player has made too often lately, as each is logged for good.

    Their wallet must be locked.
    """
    since = timezone.now() - A_DAY
    lately = Event.objects.filter(player=player_id, actor=player_id, action=action)
    times = lately.filter(made_at__gt=since).order_by("-made_at").values_list("made_at", flat=True)
    if oldest := times[MOST_IN_A_DAY - 1 :].first():
        raise ChangedTooOften(MOST_IN_A_DAY, oldest + A_DAY)
