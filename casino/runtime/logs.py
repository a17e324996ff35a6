"""Logging as lines of JSON, with anything masked that would grant access or reveal a card."""

import logging
import re
from collections.abc import Iterable
from typing import Any

from pythonjsonlogger.json import JsonFormatter

_SECRETS = [
    r"(?<=://)[^/\s]*(?=@)",  # a URL's user and password
    r"[0-9a-fA-F]{64}[0-9a-fA-F]*",  # a key, a seed, or a salt in a database's error
    r"casino_[-\w]{43}",  # an API token
    r"(?<=/reset/key/)[^/\s]+|(?<=/confirm-email/)[^/\s]+|(?<=token=)[^&\s]+",  # one-use links
    r"(?<=/invite/)[^/\s]+",
    r"(?<=Failing row contains )[^\n]*|(?<=\)=\()[^\n]*",  # the values that PostgreSQL quotes
]
# Each attribute of a record that is logged, with its name in the log.
_FIELDS = {
    "levelname": "level",
    "name": "logger",
    "process": "process",
    "message": "message",
    "status_code": "status",
    "exc_info": "exception",
}


def config(*secrets: str) -> dict[str, Any]:
    """Give the logging settings, which send warnings and errors to standard error.

    `secrets` are masked, as well as the usual patterns.
    """
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": "casino.runtime.logs.Formatter", "secrets": secrets}},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"handlers": ["console"], "level": "WARNING"},
        "loggers": {
            "django": {"handlers": [], "level": "WARNING"},
            "django.request": {"level": "ERROR"},
            # Its advice names a setting that operators do not have. The error page logs its own.
            "django.security.DisallowedHost": {"level": "CRITICAL"},
        },
    }


class Formatter(JsonFormatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__(list(_FIELDS), rename_fields=_FIELDS, timestamp="time")
        self._secret = re.compile("|".join([*map(re.escape, secrets), *_SECRETS]))

    def add_fields(
        self, log_data: dict[str, Any], record: logging.LogRecord, message_dict: dict[str, Any]
    ) -> None:
        """Log a dictionary as text like any message, where the library would merge its keys."""
        super().add_fields(log_data, record, {"exc_info": message_dict.get("exc_info")})
        log_data["message"] = record.getMessage()

    def process_log_record(self, log_data: dict[str, Any]) -> dict[str, Any]:
        """Keep only the documented fields, as an extra one could hold anything, and mask them."""
        request = log_data.get("request")
        fields = {
            "time": log_data["time"].isoformat(timespec="milliseconds"),
            **{name: log_data.get(name) for name in _FIELDS.values()},
            "level": log_data["level"].lower(),
            "method": getattr(request, "method", None),
            "path": getattr(request, "path", None),
        }
        return {name: self._masked(value) for name, value in fields.items() if value}

    def _masked(self, value: object) -> object:
        return self._secret.sub("***", value) if isinstance(value, str) else value
