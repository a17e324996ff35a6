"""Telling an outage, after which the same request may be sent again, from a fault."""

import errno
from typing import Any

from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import InterfaceError, InternalError, OperationalError, connection

_READ_ONLY = "25006"  # PostgreSQL's code for being read-only, as during a failover


def is_outage(error: BaseException | None) -> bool:
    """Say whether an error means that the database is down or read-only, or the disk is full."""
    match error:
        case OSError():
            return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        case InternalError():
            return getattr(error.__cause__, "sqlstate", None) == _READ_ONLY
        # Django turns any failed session write into one of these, so look at what caused it.
        case SessionInterrupted() | UpdateError():
            return is_outage(error.__context__)
    return isinstance(error, OperationalError | InterfaceError)


def drop_a_dead_connection(**_: Any) -> None:
    """Close a connection that PostgreSQL has dropped, as it does when it restarts.

    Django's own check would cost each request a round trip.
    """
    if connection.vendor == "postgresql" and connection.connection:
        try:
            connection.connection.pgconn.consume_input()  # the server's last message, if any
            connection.connection.pgconn.consume_input()  # the end of the stream
        except connection.Database.OperationalError:  # type: ignore[attr-defined]
            connection.close()
