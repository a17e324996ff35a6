"""Fields that take exactly one JSON type. DRF's own would accept `"5"`, `5.0` and `true`."""

import re
from datetime import UTC, datetime
from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers


class Integer(serializers.IntegerField):
    default_error_messages = {"invalid": _("Must be a JSON integer, such as 5.")}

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
    def __init__(self, pattern: str, rule: str, **kwargs: Any) -> None:
        messages = dict.fromkeys(("invalid", "blank"), rule)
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
