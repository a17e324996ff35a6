"""Reading a player's own hands."""

from typing import Any
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, PolymorphicProxySerializer, extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.player_api import PlayerView
from games.engine import GAMES
from games.models import State
from games.web.history import HandFilter, hands_of, page_of_hands
from games.web.kinds import own_hands_as_json, web_game


def any_hand(many: bool = False) -> PolymorphicProxySerializer:
    """Describe, for the schema, a hand of any game."""
    by_game: dict[str, Any] = {slug: type(web_game(rules).hand) for slug, rules in GAMES.items()}
    return PolymorphicProxySerializer("Hand", by_game, resource_type_field_name="game", many=many)


class HandPageSerializer(serializers.Serializer[Any]):
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    results = any_hand(many=True)


class HandListView(PlayerView):
    @extend_schema(
        operation_id="hands_list",
        summary="Your hands, newest first",
        parameters=[
            OpenApiParameter("game", enum=list(GAMES)),
            OpenApiParameter("result", enum=["won", "even", "lost", *State.values]),
            OpenApiParameter("since", {"type": "string", "format": "date"}),
            OpenApiParameter("until", {"type": "string", "format": "date"}),
            OpenApiParameter("commitment"),
            OpenApiParameter("cursor", description="As in the `next` link."),
        ],
        responses=HandPageSerializer,
    )
    def get(self, request: Request) -> Response:
        wanted = HandFilter(request.query_params, hands_of(self.player.pk))
        if not wanted.is_valid():
            raise exceptions.ValidationError(wanted.errors)
        try:
            hands, older_url, newer_url = page_of_hands(request, wanted)
        except Http404:
            message = "Use a link that the site gave."
            raise exceptions.ValidationError({"cursor": [message]}) from None
        results = own_hands_as_json(hands)
        return Response({"next": older_url, "previous": newer_url, "results": results})


class HandView(PlayerView):
    @extend_schema(summary="One of your hands", responses=any_hand())
    def get(self, request: Request, hand_id: UUID) -> Response:
        hand = get_object_or_404(hands_of(self.player.pk), pk=hand_id)
        return Response(own_hands_as_json([hand])[0])
