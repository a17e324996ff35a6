"""The API's plumbing: strict fields, the JSON parser, and the limit on requests."""

import json
import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import IO, Any

from django.conf import settings
from django.utils.functional import Promise
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import exceptions, negotiation, parsers, serializers, throttling
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from core.rates import RateCounter

MAX_BODY_BYTES = 16 * 1024
MAX_DEPTH = 8


class Integer(serializers.IntegerField):
    default_error_messages = {"invalid": _("Must be a JSON integer, such as 5.")}

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # A field outlives a request, and DRF would keep each limit's message in its first language.
        limit: Any
        for limit in self.validators:
            message = self.error_messages[limit.code]
            limit.message = format_lazy(message, **{limit.code: limit.limit_value})

    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            self.fail("invalid")
        return data


class Boolean(serializers.BooleanField):
    default_error_messages = {"invalid": _("Must be true or false, as JSON writes them.")}

    def to_internal_value(self, data: Any) -> bool:
        if type(data) is not bool:
            self.fail("invalid")
        return data


class Text(serializers.RegexField):
    def __init__(self, pattern: str, rule: str | Promise, **kwargs: Any) -> None:
        messages: dict[str, Any] = dict.fromkeys(("invalid", "blank"), rule)
        super().__init__(f"^{pattern}$", trim_whitespace=False, error_messages=messages, **kwargs)
        self.pattern = re.compile(pattern)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str) or not self.pattern.fullmatch(data):
            self.fail("invalid")
        return data


class Time(serializers.DateTimeField):
    def to_representation(self, value: datetime) -> str:
        return write_time(value)


def write_time(at: datetime) -> str:
    """Write a time as the whole API does: in UTC, to the second."""
    return at.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


@extend_schema_field({"type": "array", "items": {"type": "string", "example": "As"}})
class CardList(serializers.Field[str, Any, list[str], Any]):
    def to_representation(self, value: str) -> list[str]:
        return value.split()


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


class PlayerThrottle(throttling.BaseThrottle):
    """Limits the requests of each player, or of each visitor's IP address."""

    counter = RateCounter()

    def allow_request(self, request: Request, view: object) -> bool:
        rate = settings.CASINO_API_RATE
        return not rate or self.counter.allows(request.user.pk or self.get_ident(request), *rate)

    def wait(self) -> float:
        return self.counter.seconds_to_wait()
