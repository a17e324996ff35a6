"""What shared pages and views need to know of a kind of game, so that they never ask which."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rest_framework.serializers import Serializer

from games.engine import Wager
from games.models import Hand, PayTable, Seat


@dataclass(frozen=True)
class WebGame:
    """The serializers and page contexts of one kind of game.

    Serializers are kept as instances, as building their fields costs more than using them.
    """

    bet: Serializer[Any]
    read_wager: Callable[[Any], Wager]  # from a valid `bet`
    write_wager: Callable[[Wager], dict[str, int]]  # as the fields of a `bet`
    wager: Serializer[Seat]  # a seat's last bet
    pay_table: Serializer[PayTable]
    hand: Serializer[Hand]  # for the schema
    hand_fields: Callable[[Hand], dict[str, Any]]  # those of a hand's JSON that only this kind has
    page_context: Callable[[Any, Any], dict[str, Any]]  # for templates, from the rules and a table
    script_constants: Callable[[Any], dict[str, Any]]  # for static/js/game.js, from the rules
