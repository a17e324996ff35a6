"""A log record as one line of JSON, less anything that would let its reader in or show a card."""

import json
import logging
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

_SECRETS = [
    r"(?<=://)[^/\s]*(?=@)",  # a URL's user and password
    r"[0-9a-fA-F]{64}[0-9a-fA-F]*",  # a key, a seed, or a salt in a database's error
    r"casino_[-\w]{43}",  # an API token
    r"(?<=/reset/key/)[^/\s]+|(?<=/confirm-email/)[^/\s]+|(?<=token=)[^&\s]+",  # one-use links
    r"(?<=Failing row contains )[^\n]*|(?<=\)=\()[^\n]*",  # the values that PostgreSQL quotes
]


def config(*secrets: str) -> dict[str, Any]:
    """Warnings and errors go to standard error, with these secrets masked too."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": "casino.runtime.logs.Formatter", "secrets": secrets}},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"handlers": ["console"], "level": "WARNING"},
        "loggers": {
            "django": {"handlers": [], "level": "WARNING"},
            "django.request": {"level": "ERROR"},
        },
    }


class Formatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str | None] = ()) -> None:
        super().__init__()
        self._secret = re.compile("|".join([*map(re.escape, filter(None, secrets)), *_SECRETS]))

    def format(self, record: logging.LogRecord) -> str:
        request = getattr(record, "request", None)
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage(),
            "method": getattr(request, "method", None),
            "path": getattr(request, "path", None),
            "status": getattr(record, "status_code", None),
            "exception": record.exc_info and self.formatException(record.exc_info),
        }
        return json.dumps({name: self._masked(value) for name, value in fields.items() if value})

    def _masked(self, value: object) -> object:
        return self._secret.sub("***", value) if isinstance(value, str) else value
