"""Double Joker on the web."""

from typing import Any

from rest_framework import serializers

from casino.common.api_fields import CardList, Integer
from games.engine import DOUBLE_JOKER, Wager
from games.engine.double_joker import COIN_CENTS, COIN_RULE, MAX_COINS, PLACES, Hold, PayTable
from games.models import Hand
from games.web.api.serializers import BetSerializer, HandSerializer, PayTableSerializer
from games.web.web_game import Move, WebGame


class DoubleJokerWager(serializers.Serializer[Wager]):
    coin_cents = serializers.IntegerField(source="unit_cents")
    coins = serializers.IntegerField(source="units")


class DoubleJokerBet(BetSerializer):
    coin_cents = Integer(help_text=COIN_RULE)
    coins = Integer(min_value=1, max_value=MAX_COINS)

    def validate_coin_cents(self, coin_cents: int) -> int:
        if coin_cents not in COIN_CENTS:
            raise serializers.ValidationError(COIN_RULE)
        return coin_cents


class Draw(serializers.Serializer[Any]):
    hold = serializers.ListField(
        child=Integer(min_value=PLACES[0], max_value=PLACES[-1]),
        help_text="The places kept, 0 to 4 from the left, in any order.",
    )

    def validate_hold(self, places: list[int]) -> list[int]:
        if len(set(places)) < len(places):
            raise serializers.ValidationError("Name each place only once.")
        return places


class DoubleJokerPayTable(PayTableSerializer):
    prizes = serializers.DictField(
        source="terms.prizes", child=serializers.ListField(child=serializers.IntegerField())
    )


class DoubleJokerHand(HandSerializer):
    pay_table = DoubleJokerPayTable()
    coin_cents = serializers.IntegerField(source="unit_cents")
    coins = serializers.IntegerField(source="units")
    dealt = CardList()
    hold = serializers.SerializerMethodField()

    def get_hold(self, hand: Hand) -> list[int] | None:
        return sorted(DOUBLE_JOKER.read_decision(hand.decision).places) if hand.decision else None


def page_context(table: PayTable) -> dict[str, Any]:
    top_prize = max(prizes[-1] for prizes in table.prizes.values())
    return {
        "prizes": table.prizes.items(),
        "coin_values": COIN_CENTS,
        "min_stake_cents": COIN_CENTS[0],
        "max_stake_cents": COIN_CENTS[-1] * MAX_COINS,
        "top_prize_cents": top_prize * COIN_CENTS[-1],
    }


FACE = WebGame(
    rules=DOUBLE_JOKER,
    bet=DoubleJokerBet(),
    read_wager=lambda bet: Wager(bet["coin_cents"], bet["coins"]),
    wager=DoubleJokerWager(),
    pay_table=DoubleJokerPayTable(),
    hand=DoubleJokerHand(),
    moves={
        "draw": Move("Replace the cards not held", lambda body: Hold.of(*body["hold"]), Draw()),
    },
    decision=Draw,
    page_context=page_context,
)
