"""How a game appears on the web. Shared code asks the game's face, and never `if game ==`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rest_framework.serializers import Serializer

from games.engine import Rules, Wager
from games.models import Hand, PayTable


@dataclass(frozen=True)
class Move:
    """A kind of decision: `POST hands/{id}/<name>/`."""

    summary: str
    read: Callable[[Any], object]
    body: Serializer[Any] | None = None


@dataclass(frozen=True)
class WebGame:
    """Serializers are kept as instances: building their fields costs more than using them."""

    rules: Rules[Any, Any]
    bet: Serializer[Any]
    read_wager: Callable[[Any], Wager]
    wager: Serializer[Wager]
    pay_table: Serializer[PayTable]
    hand: Serializer[Hand]
    moves: Mapping[str, Move]
    decision: type[Serializer[Any]]
    page_context: Callable[[Any], dict[str, Any]]

    def template(self, part: str) -> str:
        return f"{self.rules.slug}/{part}.html"
