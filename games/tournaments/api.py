"""A tournament over HTTP: entering it, leaving it, and what its board shows."""

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import PlayerView
from core.http import SHARED_FOR_A_SECOND
from games.tournaments import board, services
from games.tournaments.selectors import get_tournament_or_404
from games.tournaments.serializers import (
    EnteredSerializer,
    OwnEntrySerializer,
    TournamentSerializer,
    tournament_as_json,
)


class TournamentView(PlayerView):
    """Every phone in a room keeps asking, so this reads no session and names no viewer."""

    authentication_classes, throttle_classes = (), ()
    permission_classes = [AllowAny]

    @extend_schema(summary="A tournament and its standings", responses=TournamentSerializer)
    def get(self, request: Request, code: str) -> Response:
        tournament = get_tournament_or_404(code)
        shown = board.of(tournament, most_seconds_old=0.3)
        # A cookie may choose the language, which a proxy must be told.
        headers = {"Cache-Control": SHARED_FOR_A_SECOND, "Vary": "Cookie"} if shown.is_large else {}
        return Response(tournament_as_json(tournament, shown), headers=headers)


class EntriesView(PlayerView):
    @extend_schema(summary="Your entry in a tournament", responses=OwnEntrySerializer)
    def get(self, request: Request, code: str) -> Response:
        tournament = get_tournament_or_404(code)
        if entry := tournament.entries.filter(player=self.player, removed_for="").first():
            return Response({"your_number": entry.number, "warning": ""})
        warning = services.shortfall_warning(tournament, self.player.wallet)
        return Response({"your_number": None, "warning": warning})

    @extend_schema(summary="Enter a tournament", request=None, responses=EnteredSerializer)
    def post(self, request: Request, code: str) -> Response:
        self.check_empty_body()
        tournament = get_tournament_or_404(code)
        entry = services.enter(tournament, self.player.pk)
        state = tournament_as_json(tournament, board.of(tournament, most_seconds_old=0))
        return Response(state | {"your_number": entry.number})


class LeaveView(PlayerView):
    @extend_schema(
        summary="Leave a tournament for good",
        description="You keep your score, and no later hand counts. Leaving again changes nothing.",
        request=None,
        responses=TournamentSerializer,
    )
    def post(self, request: Request, code: str) -> Response:
        self.check_empty_body()
        tournament = get_tournament_or_404(code)
        services.leave(tournament, self.player.pk)
        return Response(tournament_as_json(tournament, board.of(tournament, most_seconds_old=0)))
