"""All of a player's ended hands, streamed, as `casino verify` reads them."""

from itertools import chain

from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from accounts.player_api import PlayerView
from casino.common.downloads import CSV, csv_lines, download, json_list
from games.verify.export_columns import COLUMNS, write_rows
from games.web.api.hands import any_hand
from games.web.kinds import ended_hands


def as_json_file(player_id: int) -> StreamingHttpResponse:
    return download("hands.json", "application/json", json_list(ended_hands(player_id)))


def as_csv_file(player_id: int) -> StreamingHttpResponse:
    rows = (csv_lines(write_rows(hands)) for hands in ended_hands(player_id))
    return download("hands.csv", CSV, chain([csv_lines([COLUMNS])], rows))


class JSONExport(PlayerView):
    @extend_schema(summary="All your ended hands, as JSON", responses=any_hand(many=True))
    def get(self, request: Request) -> StreamingHttpResponse:
        return as_json_file(self.player.pk)


class CSVExport(PlayerView):
    @extend_schema(summary="All your ended hands, as CSV", responses={(200, "text/csv"): str})
    def get(self, request: Request) -> StreamingHttpResponse:
        return as_csv_file(self.player.pk)
