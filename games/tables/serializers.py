"""The bodies of a table's requests, and the description of a table for the API's schema."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from accounts.forms.account import DisplayNameField
from core.api import Boolean, CardList, Integer, Text, Time
from games.engine.shuffles import CLIENT_SEED_PATTERN
from games.kinds.caribbean_stud import CaribbeanStudBet, CaribbeanStudHand, CaribbeanStudPayTable
from games.serializers import SittingSerializer
from games.tables.models import Reaction, Stage

_HASH = "[0-9a-fA-F]{64}"


class Sitter(serializers.Serializer[Any]):
    name = serializers.CharField(
        required=False, allow_blank=True, help_text="It becomes your display name."
    )

    def validate_name(self, name: str) -> str:
        try:
            return str(DisplayNameField().clean(name))
        except forms.ValidationError as error:
            raise serializers.ValidationError(error.messages) from None


class Ante(CaribbeanStudBet):
    client_seed = None  # type: ignore[assignment]
    commitment = Text(_HASH, _("Must be the 64 hex digits of the round’s commitment."))
    seed_hash = Text(_HASH, _("Must be the SHA-256 of your client seed, as 64 hex digits."))


class OfARound(serializers.Serializer[Any]):
    commitment = Text(_HASH, _("Must be the 64 hex digits of the round’s commitment."))


class Seed(OfARound):
    client_seed = Text(CLIENT_SEED_PATTERN, _("Must be 1 to 64 ASCII letters and digits."))


class ChosenReaction(serializers.Serializer[Any]):
    reaction = serializers.ChoiceField(Reaction.values)


class Unwelcome(serializers.Serializer[Any]):
    id = Integer(min_value=1, max_value=2**63 - 1, help_text="As in `seats`.")


class Listing(serializers.Serializer[Any]):
    is_listed = Boolean()


# The rest describe what `games.tables.table_json` writes.
class Reason(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()


class OwnReason(Reason):
    round = serializers.IntegerField(help_text="The number of the round.")


class TableSeat(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="Of this player, at this table alone.")
    seat = serializers.IntegerField()
    name = serializers.CharField(help_text="A display name, or “Player N”.")
    is_host = serializers.BooleanField()
    ante_cents = serializers.IntegerField(allow_null=True)
    side_bet = serializers.BooleanField()
    seed_hash = serializers.CharField(allow_null=True)
    has_decided = serializers.BooleanField()
    is_away = serializers.BooleanField()
    net_cents = serializers.IntegerField(help_text="Of this evening's hands at this table.")
    reaction = serializers.CharField(allow_null=True, help_text="For a few seconds.")
    reacted_at = Time(allow_null=True)


class RoundInPlay(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    stage = serializers.ChoiceField(Stage.values)
    commitment = serializers.CharField()
    is_open = serializers.BooleanField(help_text="False while the game is closed.")
    pay_table_id = serializers.IntegerField()
    pay_table = CaribbeanStudPayTable()
    shuffle_version = serializers.IntegerField()
    closes_at = Time(allow_null=True)
    seconds_left = serializers.FloatField(allow_null=True)
    seed_hashes = serializers.DictField(
        child=serializers.CharField(), help_text="By seat, once the antes have closed."
    )
    left_out = serializers.ListField(child=serializers.IntegerField())
    undecided = serializers.ListField(child=serializers.IntegerField())
    up_card = serializers.CharField(allow_null=True)
    your_hand = CaribbeanStudHand(allow_null=True)
    your_decision = serializers.CharField(allow_null=True)
    called_off = Reason(allow_null=True, help_text="Why the round before was not dealt.")


class ShownHand(serializers.Serializer[Any]):
    seat = serializers.IntegerField()
    id = serializers.IntegerField(help_text="Of its player, as in `seats`.")
    name = serializers.CharField()
    client_seed = serializers.CharField()
    cards = CardList()
    category = serializers.CharField()
    outcome = serializers.CharField(allow_null=True)
    finished_by_house = serializers.BooleanField()
    ante_cents = serializers.IntegerField()
    stake_cents = serializers.IntegerField()
    payout_cents = serializers.IntegerField()
    total_stake_cents = serializers.IntegerField()
    total_payout_cents = serializers.IntegerField()


class EndedRound(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    state = serializers.ChoiceField(["settled", "void"])
    commitment = serializers.CharField()
    server_seed = serializers.CharField(allow_null=True)
    shuffle_version = serializers.IntegerField()
    pay_table = CaribbeanStudPayTable()
    seed_hashes = serializers.DictField(child=serializers.CharField())
    left_out = serializers.ListField(child=serializers.IntegerField())
    dealer_cards = CardList()
    hands = ShownHand(many=True)
    your_hand = CaribbeanStudHand(allow_null=True)


class SharedTable(serializers.Serializer[Any]):
    """A table, as the one who asks may see it."""

    code = serializers.CharField()
    version = serializers.IntegerField(help_text="A later state of the table has a higher one.")
    now = Time()
    is_listed = serializers.BooleanField()
    your_id = serializers.IntegerField(allow_null=True)
    your_seat = serializers.IntegerField(allow_null=True)
    your_refusal = OwnReason(allow_null=True, help_text="Why you were last left out.")
    you_are_host = serializers.BooleanField()
    you_were_sent_away = serializers.BooleanField()
    balance_cents = serializers.IntegerField()
    sitting = SittingSerializer(allow_null=True)
    seats = TableSeat(many=True)
    round = RoundInPlay()
    last_round = EndedRound(allow_null=True)
