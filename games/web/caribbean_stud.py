"""Caribbean Stud on the web."""

from typing import Any

from rest_framework import serializers

from casino.common.api_fields import CardList, Integer, TextOrNull
from games.engine import CARIBBEAN_STUD, Wager
from games.engine.caribbean_stud import Action, PayTable
from games.web.api.serializers import BetSerializer, HandSerializer, PayTableSerializer
from games.web.web_game import Move, WebGame

CHIP_CENTS = (1_00, 5_00, 25_00, 100_00)


class CaribbeanStudWager(serializers.Serializer[Wager]):
    ante_cents = serializers.IntegerField(source="unit_cents")


class CaribbeanStudBet(BetSerializer):
    ante_cents = Integer(min_value=1_00, help_text="Whole dollars, within the table's limits.")

    def validate_ante_cents(self, ante_cents: int) -> int:
        if ante_cents % 100:
            raise serializers.ValidationError("An ante is whole dollars: a multiple of 100.")
        return ante_cents


class Decision(serializers.Serializer[Any]):
    action = serializers.ChoiceField([action.value for action in Action])


class CaribbeanStudPayTable(PayTableSerializer):
    odds = serializers.DictField(source="terms.odds", child=serializers.IntegerField())
    min_ante_cents = serializers.IntegerField(source="terms.min_ante_cents")
    max_ante_cents = serializers.IntegerField(source="terms.max_ante_cents")


class CaribbeanStudHand(HandSerializer):
    pay_table = CaribbeanStudPayTable()
    ante_cents = serializers.IntegerField(source="unit_cents")
    dealer_cards = CardList(help_text="Only the up card while the hand is open.")
    outcome = TextOrNull()


def page_context(table: PayTable) -> dict[str, Any]:
    return {
        "odds": table.odds.items(),
        "top_odds": max(table.odds.values()),
        "has_up_card": True,
        "chip_values": CHIP_CENTS,
        "min_stake_cents": table.min_ante_cents,
        "max_stake_cents": table.max_ante_cents,
    }


FACE = WebGame(
    rules=CARIBBEAN_STUD,
    bet=CaribbeanStudBet(),
    read_wager=lambda bet: Wager(bet["ante_cents"]),
    wager=CaribbeanStudWager(),
    pay_table=CaribbeanStudPayTable(),
    hand=CaribbeanStudHand(),
    moves={
        "bet": Move("Bet twice the ante", lambda _: Action.BET),
        "fold": Move("Fold, and lose the ante", lambda _: Action.FOLD),
    },
    decision=Decision,
    page_context=page_context,
)
