"""A shared table over HTTP. Every POST is safe to repeat, and answers with the table."""

from functools import partial
from typing import Any

from django.conf import settings
from django.utils.translation import get_language
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from accounts.access import PlayerView
from accounts.services import names
from core.event_streams import EventStream
from games.api import PlayView, read_bet
from games.engine import CARIBBEAN_STUD
from games.tables import serializers, snapshots, table_json
from games.tables.events import streams
from games.tables.serializers import SharedTable
from games.tables.services import rounds, seating


def table_as_json(code: str, player_id: int) -> dict[str, Any]:
    now = snapshots.read(code, [player_id])
    return table_json.for_a_viewer(now, table_json.for_everyone(now), player_id)


class OpenView(PlayerView):
    @extend_schema(
        summary="Open a table of Caribbean Stud, and sit in seat 1",
        description="A repeat gives, with 200, the table that you opened and still sit at.",
        request=None,
        responses={201: SharedTable, 200: SharedTable},
    )
    def post(self, request: Request) -> Response:
        self.check_empty_body()
        table, is_new = seating.open_table(self.player.pk)
        return Response(table_as_json(table.code, self.player.pk), 201 if is_new else 200)


class RoundView(PlayView):
    """A request that a round needs. It passes every page, and waits only for other tables."""

    is_at_a_table = True


class TableView(RoundView):
    @extend_schema(summary="A table, as you may see it", responses=SharedTable)
    def get(self, request: Request, code: str) -> Response:
        return Response(table_as_json(code, self.player.pk))


class EventsView(PlayerView):
    @extend_schema(
        summary="A table as server-sent events: now, and after every change",
        description="Each event's `data` is the table as JSON.",
        responses={(200, "text/event-stream"): {"properties": {"data": {"type": "string"}}}},
    )
    def get(self, request: Request, code: str) -> EventStream:
        first = table_as_json(code, self.player.pk)
        language = get_language() or settings.LANGUAGE_CODE
        later = partial(streams.follow, code, self.player.pk, language, first["version"])
        return EventStream(first, later)


class StepView(PlayerView):
    """A step at a table. A subclass has the serializer of its body, and carries the step out."""

    body: Serializer[Any] = Serializer()

    def carry_out(self, code: str, body: dict[str, Any]) -> None:
        raise NotImplementedError

    def post(self, request: Request, code: str) -> Response:
        is_json = request.content_type.startswith("application/json")
        needs_a_body = any(field.required for field in self.body.fields.values())
        self.carry_out(
            code, self.body.run_validation(request.data if is_json or needs_a_body else {})
        )
        return Response(table_as_json(code, self.player.pk))


def _documented(summary: str, request: type | None = None, description: str = "") -> Any:
    post = extend_schema(
        summary=summary, description=description, request=request, responses=SharedTable
    )
    return extend_schema_view(post=post)


@_documented("Take the lowest free seat", serializers.Sitter, "You leave any other table.")
class SeatsView(StepView):
    body = serializers.Sitter()

    def carry_out(self, code: str, body: dict[str, Any]) -> None:
        if "name" in body:  # first, so that the table's next event has it
            names.rename(self.player.pk, body["name"])
        seating.take_a_seat(code, self.player.pk)


@_documented("Leave a table", description="An open hand stays open until its round ends.")
class LeaveView(StepView):
    def carry_out(self, code: str, body: dict[str, Any]) -> None:
        seating.leave(code, self.player.pk)


@_documented("Put up an ante, or change it", serializers.Ante, "No money moves until the deal.")
class AntesView(StepView, RoundView):
    body = serializers.Ante()

    def carry_out(self, code: str, body: dict[str, Any]) -> None:
        bet = read_bet(CARIBBEAN_STUD, body | {"client_seed": ""})
        rounds.put_up_ante(code, self.player.pk, bet, body["seed_hash"].lower())


@_documented("Take your ante back", serializers.OfARound)
class WithdrawView(StepView, RoundView):
    body = serializers.OfARound()

    def carry_out(self, code: str, body: dict[str, Any]) -> None:
        rounds.withdraw_ante(code, self.player.pk, body["commitment"].lower())


@_documented("Send your seed, once every hash is shown", serializers.Seed)
class SeedsView(StepView, RoundView):
    body = serializers.Seed()

    def carry_out(self, code: str, body: dict[str, Any]) -> None:
        rounds.send_seed(code, self.player.pk, body["commitment"].lower(), body["client_seed"])


@_documented("Show the table a reaction", serializers.ChosenReaction, "One in three seconds.")
class ReactionsView(StepView):
    body = serializers.ChosenReaction()

    def carry_out(self, code: str, body: dict[str, Any]) -> None:
        seating.react(code, self.player.pk, body["reaction"])


@_documented("Send a player away from your table for good", serializers.Unwelcome)
class SendAwayView(StepView):
    body = serializers.Unwelcome()

    def carry_out(self, code: str, body: dict[str, Any]) -> None:
        seating.send_away(code, self.player.pk, body["id"])


@_documented("List your table in the lobby, or take it off", serializers.Listing)
class ListingView(StepView):
    body = serializers.Listing()

    def carry_out(self, code: str, body: dict[str, Any]) -> None:
        seating.set_listed(code, self.player.pk, body["is_listed"])
