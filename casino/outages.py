"""Telling an outage, after which the same request may be sent again, from a fault."""

import errno
from typing import Any

from django.db import InterfaceError, OperationalError, connection


def is_outage(error: BaseException | None) -> bool:
    """The database is away, or the disk is full."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return isinstance(error, OperationalError | InterfaceError)


def drop_a_dead_connection(**_: Any) -> None:
    """After PostgreSQL restarts. Django's own check would cost each request a round trip."""
    if connection.vendor == "postgresql" and connection.connection:
        try:
            connection.connection.pgconn.consume_input()  # the server's farewell, if it left one
            connection.connection.pgconn.consume_input()  # the end of the stream
        except connection.Database.OperationalError:  # type: ignore[attr-defined]
            connection.close()
