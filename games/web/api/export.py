"""All of a player's ended hands, streamed, as `casino verify` reads them."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Q
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from games.models import State
from games.verify.cells import COLUMNS, write_row
from games.web.api.base import PlayerView
from games.web.api.described import any_hand
from games.web.faces import as_json
from games.web.history import hands_of

CHUNK = 500


def _chunks(player_id: int) -> Iterator[list[dict[str, Any]]]:
    """Oldest first. No cursor stays open while a slow download goes on."""
    ended = hands_of(player_id).exclude(state=State.OPEN).order_by("dealt_at", "id")
    rest = ended
    while hands := list(rest[:CHUNK]):
        yield [as_json(hand) for hand in hands]
        last = hands[-1]
        later = Q(dealt_at__gt=last.dealt_at) | Q(id__gt=last.id)
        rest = ended.filter(later, dealt_at__gte=last.dealt_at)


def _download(name: str, content_type: str, parts: Iterable[str]) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return StreamingHttpResponse((part.encode() for part in parts), content_type, headers=headers)


def _json(player_id: int) -> Iterator[str]:
    yield "["
    for number, hands in enumerate(_chunks(player_id)):
        yield ("," if number else "") + ",".join(f"\n{json.dumps(hand)}" for hand in hands)
    yield "\n]\n"


def _csv(player_id: int) -> Iterator[str]:
    yield ",".join(COLUMNS) + "\r\n"
    for hands in _chunks(player_id):
        lines = io.StringIO()
        csv.writer(lines).writerows(map(write_row, hands))
        yield lines.getvalue()


class JSONExport(PlayerView):
    @extend_schema(summary="All your ended hands, as JSON", responses=any_hand(many=True))
    def get(self, request: Request) -> StreamingHttpResponse:
        return _download("hands.json", "application/json", _json(self.player.pk))


class CSVExport(PlayerView):
    @extend_schema(summary="All your ended hands, as CSV", responses={(200, "text/csv"): str})
    def get(self, request: Request) -> StreamingHttpResponse:
        return _download("hands.csv", "text/csv; charset=utf-8", _csv(self.player.pk))
