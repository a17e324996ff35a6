"""The API's views with their OpenAPI descriptions, each made from a game's own serializers."""

from typing import Any

from drf_spectacular.utils import (
    OpenApiParameter,
    PolymorphicProxySerializer,
    extend_schema,
    extend_schema_view,
    inline_serializer,
)
from rest_framework import serializers
from rest_framework.views import APIView

from casino.common.api_fields import Time
from games.models import State
from games.web.api import views
from games.web.api.serializers import SittingSerializer
from games.web.kinds import FACES
from games.web.web_game import WebGame


def _describe(view: type[APIView], method: str, **schema: Any) -> Any:
    described: Any = type(view.__name__, (view,), {})
    return extend_schema_view(**{method: extend_schema(**schema)})(described).as_view()


def _name(face: WebGame) -> str:
    return face.rules.name.replace(" ", "")


def _standing() -> dict[str, Any]:
    return {
        "balance_cents": serializers.IntegerField(),
        "sitting": SittingSerializer(allow_null=True),
    }


_RECEIPTS = {
    slug: type(
        f"{_name(face)}Receipt",
        (type(face.hand),),
        {**_standing(), "next_commitment": serializers.CharField()},
    )
    for slug, face in FACES.items()
}


def any_hand(many: bool = False) -> PolymorphicProxySerializer:
    kinds: dict[str, Any] = {slug: type(face.hand) for slug, face in FACES.items()}
    return PolymorphicProxySerializer("Hand", kinds, resource_type_field_name="game", many=many)


def seat(face: WebGame) -> Any:
    fields: dict[str, Any] = {
        "username": serializers.CharField(),
        "commitment": serializers.CharField(),
        "reissued_at": Time(allow_null=True),
        "open_hand": type(face.hand)(allow_null=True),
        "last_bet": type(face.wager)(allow_null=True),
        "pay_table": type(face.pay_table)(),
        **_standing(),
    }
    return _describe(
        views.SeatView,
        "get",
        summary=f"Your seat at {face.rules.name}",
        responses=inline_serializer(f"{_name(face)}Seat", fields),
    )


def deal(face: WebGame) -> Any:
    return _describe(
        views.DealView,
        "post",
        summary=f"Bet, and be dealt a hand of {face.rules.name}",
        description="The same bet again moves no money, and answers 200 with its hand.",
        request=type(face.bet),
        responses=dict.fromkeys((201, 200), _RECEIPTS[face.rules.slug]),
    )


def decide(face: WebGame, name: str) -> Any:
    move = face.moves[name]
    return _describe(
        views.DecideView,
        "post",
        summary=f"{face.rules.name}: {move.summary.lower()}",
        description="The same decision again moves no money, and gives the same result.",
        request=type(move.body) if move.body else None,
        responses=_RECEIPTS[face.rules.slug],
    )


def hand_list() -> Any:
    fields: dict[str, Any] = {
        "next": serializers.URLField(allow_null=True),
        "previous": serializers.URLField(allow_null=True),
        "results": any_hand(many=True),
    }
    return _describe(
        views.HandListView,
        "get",
        operation_id="hands_list",
        summary="Your hands, newest first",
        parameters=[
            OpenApiParameter("game", enum=list(FACES)),
            OpenApiParameter("result", enum=["won", "even", "lost", *State.values]),
            OpenApiParameter("since", {"type": "string", "format": "date"}),
            OpenApiParameter("until", {"type": "string", "format": "date"}),
            OpenApiParameter("commitment"),
            OpenApiParameter("cursor", description="As in the `next` link."),
        ],
        responses=inline_serializer("HandPage", fields),
    )


def hand() -> Any:
    return _describe(views.HandView, "get", summary="One of your hands", responses=any_hand())
