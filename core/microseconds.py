"""Times as whole microseconds since 1970, which are quick to read, compare and seal."""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.db.models import BigIntegerField

from core.bulk import AsTheDatabaseGivesIt

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def to_microseconds(at: datetime) -> int:
    return (at - _EPOCH) // timedelta(microseconds=1)


def from_microseconds(at: int) -> datetime:
    return _EPOCH + timedelta(microseconds=at)


def format_exact_time(at: int | None) -> str:
    return f"{from_microseconds(at):%Y-%m-%d %H:%M:%S.%f} UTC" if at else "no time"


class Microseconds(AsTheDatabaseGivesIt):
    """A column's time in microseconds, converted by the database, which is far quicker at it."""

    template = "(extract(epoch FROM %(expressions)s) * 1000000)::bigint"
    output_field = BigIntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        # This is quicker than `strftime`. 1970 began on Julian day 2440587.5.
        days = "(julianday(substr(%(expressions)s, 1, 19)) - 2440587.5)"
        seconds = f"CAST(round({days} * 86400) AS INTEGER)"
        template = f"({seconds} * 1000000 + CAST(substr(%(expressions)s, 21) AS INTEGER))"
        return self.as_sql(compiler, connection, template=template, **context)
