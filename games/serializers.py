"""The parts of requests and answers that all games share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers
from rest_framework.serializers import Serializer

from accounts.models import Sitting, Wallet
from core.api import Boolean, CardList, Integer, Text, Time
from games.engine import Record, Wager
from games.engine.shuffles import CLIENT_SEED_PATTERN
from games.models import Hand, PayTable, State
from games.tournaments.models import Stage


class BetSerializer(serializers.Serializer[Any]):
    commitment = Text("[0-9a-fA-F]{64}", _("Must be the 64 hex digits of your waiting commitment."))
    client_seed = Text(CLIENT_SEED_PATTERN, _("Must be 1 to 64 ASCII letters and digits."))
    pay_table_id = Integer(
        required=False, allow_null=True, help_text="The bet is refused if another is now in force."
    )
    shuffle_version = Integer(
        required=False,
        allow_null=True,
        help_text="The bet is refused if the site now deals another.",
    )
    spare_open_hands = Boolean(
        required=False,
        allow_null=True,
        help_text="The bet is refused if it would spend what an open hand needs for its own bet.",
    )


class SittingSerializer(serializers.Serializer[Sitting]):
    """Play in any game and on any device, until 30 minutes pass without a hand."""

    seconds = serializers.IntegerField(help_text="How long it has lasted.")
    ends_in_seconds = serializers.IntegerField(help_text="Unless another hand is played.")
    net_cents = serializers.IntegerField(help_text="Of the hands that ended in it.")


def sitting_as_json(wallet: Wallet) -> dict[str, int] | None:
    if not (sitting := wallet.sitting(now := timezone.now())):
        return None
    return {
        "seconds": max(0, int((now - sitting.began_at).total_seconds())),
        "ends_in_seconds": int((sitting.ends_at - now).total_seconds()),
        "net_cents": sitting.net_cents,
    }


class PayTableSerializer(serializers.Serializer[PayTable]):
    id = serializers.IntegerField()


class TableRoundSerializer(serializers.Serializer[Any]):
    """Where a hand was played at a shared table."""

    seat = serializers.IntegerField()
    client_seeds = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="Of all who played, in seat order, once the hand is settled.",
    )


# This describes, for the schema, what `games.kinds.hand_as_json` writes.
class HandSerializer(serializers.Serializer[Hand]):
    id = serializers.UUIDField()
    game = serializers.CharField()
    state = serializers.ChoiceField(State.values)
    dealt_at = Time()
    ended_at = Time(allow_null=True)
    shuffle_version = serializers.IntegerField()
    commitment = serializers.CharField()
    client_seed = serializers.CharField()
    server_seed = serializers.CharField(allow_null=True)
    finished_by_house = serializers.BooleanField()
    stake_cents = serializers.IntegerField()
    payout_cents = serializers.IntegerField(allow_null=True)
    total_stake_cents = serializers.IntegerField(help_text="On every line, with any side bet.")
    total_payout_cents = serializers.IntegerField(
        allow_null=True, help_text="On every line, with any side prize. Null until the hand ends."
    )
    cards = CardList()
    category = serializers.CharField()
    table_round = TableRoundSerializer(allow_null=True, read_only=True)
    counts_in = serializers.ListField(
        child=serializers.CharField(),
        read_only=True,
        help_text="The codes of the tournaments that it counts in.",
    )


class BalanceSerializer(serializers.Serializer[Any]):
    balance_cents = serializers.IntegerField()
    sitting = SittingSerializer(allow_null=True)


class EntrySerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    name = serializers.CharField()
    stage = serializers.ChoiceField([each.value for each in Stage])
    bet_in_words = serializers.CharField()
    stake_cents = serializers.IntegerField(help_text="The balance that each of its hands needs.")
    hands_left = serializers.IntegerField(help_text="Still to be dealt to you.")
    has_left = serializers.BooleanField()
    place = serializers.IntegerField(allow_null=True, help_text="Once final, if you played.")
    is_joint = serializers.BooleanField(help_text="Whether another entrant shares your place.")
    prize_cents = serializers.IntegerField(help_text="Paid to you, and so in `balance_cents`.")


class SeatSerializer(BalanceSerializer):
    """Your place at a game: the commitment to your next hand, and any hand that is open."""

    username = serializers.CharField()
    commitment = serializers.CharField()
    shuffle_version = serializers.IntegerField(
        help_text="The shuffle that will deal the next hand."
    )
    reissued_at = Time(allow_null=True)
    open_games = serializers.ListField(
        child=serializers.CharField(), help_text="Each game in which you have an open hand."
    )
    entries = EntrySerializer(
        many=True, help_text="Your tournaments at this game, and the latest to end at any game."
    )


class ReceiptSerializer(BalanceSerializer):
    """What the answer to a bet or a decision has, beside its hand."""

    next_commitment = serializers.CharField()


@dataclass(frozen=True)
class WebGame:
    """The serializers and page contexts of one kind of game.

    Serializers are kept as instances, as building their fields costs more than using them.
    """

    bet: Serializer[Any]
    read_wager: Callable[[Any], Wager]  # from a valid `bet`
    write_wager: Callable[[Wager], dict[str, int]]  # as the fields of a `bet`
    wager: Serializer[Wager]  # a seat's last bet
    pay_table: Serializer[PayTable]
    hand: Serializer[Hand]  # for the schema
    hand_fields: Callable[[Record], dict[str, Any]]  # the part of its JSON that only this kind has
    page_context: Callable[[Any, Any], dict[str, Any]]  # for templates, from the rules and a table
    script_constants: Callable[[Any], dict[str, Any]]  # for static/js/game.js, from the rules
