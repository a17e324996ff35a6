"""The event log. An event is written in the transaction of what it records."""

from dataclasses import dataclass
from typing import Any

from accounts.models import Action, Event, User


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
