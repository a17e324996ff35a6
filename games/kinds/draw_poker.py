"""Video poker on the web."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from core.api import CardList, Integer
from games.engine import GAMES, Record, Wager
from games.engine.draw_poker import (
    COIN_CENTS,
    COIN_RULE,
    MAX_COINS,
    PLACES,
    Machine,
    PayTable,
    Row,
)
from games.engine.hand_patterns import RoyalFlush
from games.engine.hands import Line
from games.guides import MachineWords
from games.serializers import BetSerializer, HandSerializer, PayTableSerializer, WebGame
from games.translation import name_of_table, translated


class DrawPokerWager(serializers.Serializer[Wager]):
    coin_cents = serializers.IntegerField(source="unit_cents")
    coins = serializers.IntegerField(source="units")
    lines = serializers.IntegerField()


class DrawPokerBet(BetSerializer):
    coin_cents = Integer(help_text=str(COIN_RULE))
    coins = Integer(min_value=1, max_value=MAX_COINS, help_text="On each line.")
    lines = Integer(required=False, allow_null=True, help_text="1, 3, 5 or 10. The default is 1.")

    def validate_coin_cents(self, coin_cents: int) -> int:
        if coin_cents not in COIN_CENTS:
            raise serializers.ValidationError(translated(COIN_RULE))
        return coin_cents


class Draw(serializers.Serializer[Any]):
    hold = serializers.ListField(
        child=Integer(min_value=PLACES[0], max_value=PLACES[-1]),
        help_text="The places kept, 0 to 4 from the left, in any order.",
    )

    def validate_hold(self, places: list[int]) -> list[int]:
        if len(set(places)) < len(places):
            raise serializers.ValidationError(_("Name each place only once."))
        return places


class DrawPokerPayTable(PayTableSerializer):
    prizes = serializers.DictField(
        source="terms.prizes", child=serializers.ListField(child=serializers.IntegerField())
    )


class DrawnLine(serializers.Serializer[Line]):
    cards = CardList()
    category = serializers.CharField()
    payout_cents = serializers.IntegerField()


class DrawPokerHand(HandSerializer):
    pay_table = DrawPokerPayTable()
    coin_cents = serializers.IntegerField()
    coins = serializers.IntegerField()
    dealt = CardList()
    hold = serializers.ListField(child=serializers.IntegerField(), allow_null=True, read_only=True)
    lines = serializers.IntegerField()
    draws = DrawnLine(
        many=True, allow_null=True, read_only=True, help_text="Each line of a settled hand."
    )


def hand_fields(hand: Record) -> dict[str, Any]:
    hold = GAMES[hand.game].read_decision(hand.decision) if hand.decision else None
    try:
        lines = hand.every_line() if hold else []
    except ValueError:  # they are damaged, which the audit reports
        lines = []
    draws = [
        {"cards": cards.split(), "category": category, "payout_cents": payout_cents}
        for cards, category, payout_cents in lines
    ]
    return {
        "coin_cents": hand.unit_cents,
        "coins": hand.units,
        "dealt": hand.dealt.split(),
        "hold": hold and sorted(hold.places),
        "lines": hand.lines,
        "draws": draws or None,
    }


def read_wager(bet: dict[str, Any]) -> Wager:
    return Wager(bet["coin_cents"], bet["coins"], 1 if bet.get("lines") is None else bet["lines"])


def page_context(machine: Machine, table: PayTable) -> dict[str, Any]:
    top_prize = max(prizes[-1] for prizes in table.prizes.values())
    return {
        "prizes": table.prizes.items(),
        "table_name": name_of_table(machine, table),
        "words": MachineWords(machine, table),
        "coin_values": COIN_CENTS,
        "min_stake_cents": COIN_CENTS[0],
        "max_stake_cents": COIN_CENTS[-1] * MAX_COINS,
        "top_prize_cents": top_prize * COIN_CENTS[-1],
    }


def script_constants(machine: Machine) -> dict[str, Any]:
    return {
        "coinCents": COIN_CENTS,
        "maxCoins": MAX_COINS,
        "lineCounts": machine.line_counts,
        "wildCards": machine.wild_cards,
        "aboutALosingPair": MachineWords(machine, machine.house_table).about_a_losing_pair,
        "winSizes": {row.category: _win_size(row) for row in machine.rows},
    }


def _win_size(row: Row) -> int:
    """Say how big an event a win on this row is, from 1 to 4. Only a natural royal is a 4."""
    if row.pattern == RoyalFlush(is_natural=True):
        return 4
    prize = row.house_prizes[0]
    return 1 + (prize >= 4) + (prize >= 25)


DRAW_POKER = WebGame(
    bet=DrawPokerBet(),
    read_wager=read_wager,
    write_wager=DrawPokerWager().to_representation,
    wager=DrawPokerWager(),
    pay_table=DrawPokerPayTable(),
    hand=DrawPokerHand(),
    hand_fields=hand_fields,
    page_context=page_context,
    script_constants=script_constants,
)
