"""Whole rows read and written by SQL that is built once, for the statements of a bet.

The ORM builds its SQL anew each time, which made a bet half as slow again. Nothing here sends a
signal or calls a model's `save`.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


class _Shape(NamedTuple):
    model: Any
    fields: Sequence[Any]
    converters: list[tuple[int, Callable[..., Any], Any]]  # with the place and column of each

    def read(self, values: Iterator[Any], db: Any) -> Any:
        row = list(islice(values, len(self.fields)))
        for place, convert, column in self.converters:
            row[place] = convert(row[place], column, db)
        return self.model.from_db(db.alias, None, row)


def select(
    model: type[M], *path: str, lock: bool = False, also: Any = None, **equal: object
) -> list[M]:
    """The rows with these values, or any of a list. `path` is a chain of foreign keys to follow.

    `also` is a field of a table with a single row. Each record gets it as an attribute.
    """
    db, options = connections[DEFAULT_DB_ALIAS], cast("Any", model._meta)
    among = {name: each if isinstance(each, list) else [each] for name, each in equal.items()}
    sql, shapes = _select(
        model, path, tuple((name, len(among[name])) for name in among), lock, also
    )
    wanted = [options.get_field(n).get_db_prep_value(each, db) for n in among for each in among[n]]
    with db.cursor() as cursor:
        cursor.execute(sql, wanted)
        rows = cursor.fetchall()
    found = []
    for values in map(iter, rows):
        chain = [shape.read(values, db) for shape in shapes]
        for holder, name, held in zip(chain, path, chain[1:], strict=False):
            holder._state.fields_cache[name] = held
        if also:
            setattr(chain[0], also.name, _convert(next(values), also, db))
        found.append(chain[0])
    return found


def insert(*records: Model) -> None:
    """Of one model. An id that the database chooses is not read back."""
    if records:
        options = records[0]._meta
        fields = [field for field in options.concrete_fields if field is not options.auto_field]
        row = _marks(len(fields))
        columns = ", ".join(f'"{field.column}"' for field in fields)
        sql = (
            f'INSERT INTO "{options.db_table}" ({columns}) VALUES {", ".join([row] * len(records))}'
        )
        _write(sql, records, fields)


def update(record: Model, **changes: object) -> None:
    """Change the record, and its row."""
    options: Any = record._meta
    for name, value in changes.items():
        setattr(record, name, value)
    fields = [*map(options.get_field, changes)]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{options.db_table}" SET {columns} WHERE "{options.pk.column}" = %s'
    _write(sql, [record], [*fields, options.pk])


def _write(sql: str, records: Sequence[Model], fields: Sequence[Any]) -> None:
    db = connections[DEFAULT_DB_ALIAS]
    values = [f.get_db_prep_save(getattr(each, f.attname), db) for each in records for f in fields]
    with db.cursor() as cursor:
        cursor.execute(sql, values)


@cache
def _select(
    model: Any, path: tuple[str, ...], counts: tuple[tuple[str, int], ...], lock: bool, also: Any
) -> tuple[str, list[_Shape]]:
    db, models, joins = connections[DEFAULT_DB_ALIAS], [model], ""
    for name in path:
        key = models[-1]._meta.get_field(name)
        models.append(key.related_model)
        joins += (
            f' JOIN "{models[-1]._meta.db_table}" ON {_named(key)} = {_named(key.target_field)}'
        )
    shapes = [_shape(each, db) for each in models]
    columns = ", ".join(_named(field) for shape in shapes for field in shape.fields)
    if also:
        columns += f', (SELECT {_named(also)} FROM "{also.model._meta.db_table}")'
    where = " AND ".join(
        f"{_named(model._meta.get_field(n))} {'= %s' if count == 1 else f'IN {_marks(count)}'}"
        for n, count in counts
    )
    locking = " FOR UPDATE" if lock and db.features.has_select_for_update else ""
    return f'SELECT {columns} FROM "{model._meta.db_table}"{joins} WHERE {where}{locking}', shapes


def _shape(model: Any, db: Any) -> _Shape:
    fields = model._meta.concrete_fields
    converters = [
        (place, convert, column)
        for place, column in enumerate(field.cached_col for field in fields)
        for convert in db.ops.get_db_converters(column) + column.get_db_converters(db)
    ]
    return _Shape(model, fields, converters)


def _convert(value: Any, field: Any, db: Any) -> Any:
    for convert in db.ops.get_db_converters(field.cached_col):
        value = convert(value, field.cached_col, db)
    return value


def _marks(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"


def _named(field: Any) -> str:
    return f'"{field.model._meta.db_table}"."{field.column}"'
