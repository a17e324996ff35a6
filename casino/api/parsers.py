"""The API's parser and content negotiation: JSON alone, within limits on size and depth."""

import json
from collections.abc import Iterable, Mapping
from typing import IO, Any

from rest_framework import exceptions, negotiation, parsers
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

MAX_BODY_BYTES = 16 * 1024
MAX_DEPTH = 8


class JSONParser(parsers.JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        too_deep = f"The JSON may be nested {MAX_DEPTH} deep at most."
        try:
            body = json.loads(stream.read(MAX_BODY_BYTES))
        except RecursionError:
            raise exceptions.ParseError(too_deep) from None
        except ValueError as error:
            raise exceptions.ParseError(f"The body is not JSON: {error}.") from None
        if not isinstance(body, dict):
            raise exceptions.ParseError("The body must be a JSON object.")
        if _is_deeper_than(MAX_DEPTH, body):
            raise exceptions.ParseError(too_deep)
        return body


def _is_deeper_than(levels: int, value: object) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper_than(levels - 1, each) for each in inside)


class AlwaysJSON(negotiation.DefaultContentNegotiation):
    """Skips content negotiation when a view has only one renderer, so that there is no 406."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        first, *others = renderers
        if others:
            return super().select_renderer(request, renderers, format_suffix)
        return first, first.media_type
