"""A player's machines over HTTP."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import PlayerView
from core.api import Integer, Text
from core.forms import NameField
from games.my_machines import services
from games.my_machines.forms import read_into
from games.my_machines.models import COIN_CENTS, LONGEST_NAME, USUAL_COIN_CENTS, OwnMachine
from games.my_machines.selectors import machine_of


class NewMachine(serializers.Serializer[Any]):
    name = Text(r"[\s\S]+", _("A name is some text."))
    table = Text(
        r"[\s\S]+", _("A table is some text."), help_text="As it is pasted, or its usual name."
    )
    coin_cents = Integer(default=USUAL_COIN_CENTS, help_text=f"One of {COIN_CENTS}.")
    meter_cents = Integer(default=None, allow_null=True, help_text="Of a progressive royal.")

    def validate_name(self, name: str) -> str:
        return str(NameField(max_length=LONGEST_NAME).clean(name))

    def validate_coin_cents(self, coin_cents: int) -> int:
        if coin_cents not in COIN_CENTS:
            values = {"values": ", ".join(map(str, COIN_CENTS))}
            raise serializers.ValidationError(_("Must be one of %(values)s.") % values)
        return coin_cents


class MachineSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    game = serializers.CharField()
    pay_table = serializers.JSONField(help_text="As it was read, with any meter as its royal.")
    coin_cents = serializers.IntegerField()
    meter_cents = serializers.IntegerField(allow_null=True)
    break_even_royal_coins = serializers.IntegerField(allow_null=True, help_text="Not in Stud.")

    def get_fields(self) -> dict[str, Any]:
        paid = "A fraction: what best play with the most coins is paid, of all that it stakes."
        return super().get_fields() | {"return": serializers.CharField(help_text=paid)}


class MachineList(serializers.Serializer[Any]):
    results = MachineSerializer(many=True)


def machine_as_json(machine: OwnMachine) -> dict[str, Any]:
    paid = 1 + machine.price.net / machine.price.mean_stake
    worked_out = {
        "pay_table": machine.rules.write_table(machine.table),
        "return": f"{paid.numerator}/{paid.denominator}",
    }
    return MachineSerializer(vars(machine) | worked_out).data


class MachinesView(PlayerView):
    @extend_schema(summary="Your own machines", responses=MachineList)
    def get(self, request: Request) -> Response:
        return Response({"results": [*map(machine_as_json, self.player.machines.all())]})

    @extend_schema(summary="Add a machine", request=NewMachine, responses={201: MachineSerializer})
    def post(self, request: Request) -> Response:
        given = NewMachine().run_validation(request.data)
        text = given.pop("table")
        machine = OwnMachine(player=self.player, **given)
        try:
            read_into(machine, text)
            services.keep(machine)
        except forms.ValidationError as error:
            raise exceptions.ValidationError({"table": error.messages}) from None
        except services.WrongMeter as error:
            raise exceptions.ValidationError({"meter_cents": [str(error)]}) from None
        return Response(machine_as_json(machine), status=201)


class RemoveMachineView(PlayerView):
    @extend_schema(
        summary="Remove a machine, with its drills and tests", request=None, responses=MachineList
    )
    def post(self, request: Request, machine_id: int) -> Response:
        self.check_empty_body()
        services.remove(self.player, machine_of(self.player, str(machine_id)).pk)
        return Response({"results": [*map(machine_as_json, self.player.machines.all())]})
