"""Caribbean Stud on the web."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from core.api import Boolean, CardList, Integer
from games.engine import Record, Wager, jackpot
from games.engine.caribbean_stud import (
    ANTES_AFTER_THE_BET,
    Action,
    CaribbeanStud,
    Category,
    PayTable,
)
from games.engine.draw_poker import COIN_CENTS
from games.jackpot.selectors import JackpotOffer
from games.serializers import BetSerializer, HandSerializer, PayTableSerializer, WebGame

CHIP_CENTS = (1_00, 5_00, 25_00, 100_00)
# How big an event a win with each category is, from 1 to 4, in the order of `Category`.
_WIN_SIZES = (4, 3, 3, 3, 2, 2, 2, 2, 1, 1)


class CaribbeanStudWager(serializers.Serializer[Wager]):
    ante_cents = serializers.IntegerField(source="unit_cents")
    side_bet = serializers.BooleanField()


class CaribbeanStudBet(BetSerializer):
    ante_cents = Integer(min_value=1_00, help_text="Whole dollars, within the table's limits.")
    side_bet = Boolean(required=False, allow_null=True, help_text="Add $1 for the jackpot.")
    side_terms_version = Integer(
        required=False, allow_null=True, help_text="A side bet is refused if others are in force."
    )

    def validate_ante_cents(self, ante_cents: int) -> int:
        if ante_cents % 100:
            raise serializers.ValidationError(_("An ante is whole dollars: a multiple of 100."))
        return ante_cents


class Decision(serializers.Serializer[Any]):
    action = serializers.ChoiceField([action.value for action in Action])


class CaribbeanStudPayTable(PayTableSerializer):
    odds = serializers.DictField(source="terms.odds", child=serializers.IntegerField())
    min_ante_cents = serializers.IntegerField(source="terms.min_ante_cents")
    max_ante_cents = serializers.IntegerField(source="terms.max_ante_cents")


class SideBetTerms(serializers.Serializer[Any]):
    version = serializers.IntegerField(source="terms_version")
    contribution_cents = serializers.IntegerField(help_text="What each side bet adds to the meter.")
    floor_cents = serializers.IntegerField(help_text="What the house tops the meter up to.")
    four_of_a_kind_cents = serializers.IntegerField()
    full_house_cents = serializers.IntegerField()
    flush_cents = serializers.IntegerField()


class SideBet(serializers.Serializer[Any]):
    """It is settled at the deal. Only the hand's total stake and payout include it."""

    stake_cents = serializers.IntegerField()
    payout_cents = serializers.IntegerField()
    meter_cents = serializers.IntegerField(help_text="After this bet, and before its prize.")
    terms = SideBetTerms()


class CaribbeanStudHand(HandSerializer):
    pay_table = CaribbeanStudPayTable()
    ante_cents = serializers.IntegerField()
    dealer_cards = CardList(help_text="Only the up card while the hand is open.")
    outcome = serializers.CharField(allow_null=True)
    side_bet = SideBet(allow_null=True)


def hand_fields(hand: Record) -> dict[str, Any]:
    side_bet = hand.side_bet
    return {
        "ante_cents": hand.unit_cents,
        "dealer_cards": hand.dealer_cards.split(),
        "outcome": hand.outcome or None,
        "side_bet": side_bet
        and {
            "stake_cents": jackpot.STAKE_CENTS,
            "payout_cents": side_bet.payout_cents,
            "meter_cents": side_bet.meter_cents,
            "terms": {"version": side_bet.terms_version, **side_bet.terms._asdict()},
        },
    }


def page_context(rules: CaribbeanStud, table: PayTable) -> dict[str, Any]:
    return {
        "odds": table.odds.items(),
        "jackpot": JackpotOffer.current,  # a callable, so that only a page that shows it reads it
        "top_odds": max(table.odds.values()),
        "dealer_slots": [_("Up card")],
        "chip_values": CHIP_CENTS,
        "min_stake_cents": table.min_ante_cents,
        "max_stake_cents": table.max_ante_cents,
    }


def script_constants(rules: CaribbeanStud) -> dict[str, Any]:
    return {
        "chipCents": CHIP_CENTS,
        "antesAfterTheBet": ANTES_AFTER_THE_BET,
        "leastBetElsewhereCents": COIN_CENTS[0],
        "sideBetCents": jackpot.STAKE_CENTS,
        "winSizes": dict(zip(Category, _WIN_SIZES, strict=True)),
    }


CARIBBEAN_STUD = WebGame(
    bet=CaribbeanStudBet(),
    read_wager=lambda bet: Wager(bet["ante_cents"], side_bet=bool(bet.get("side_bet"))),
    write_wager=lambda wager: {"ante_cents": wager.unit_cents},
    wager=CaribbeanStudWager(),
    pay_table=CaribbeanStudPayTable(),
    hand=CaribbeanStudHand(),
    hand_fields=hand_fields,
    page_context=page_context,
    script_constants=script_constants,
)
