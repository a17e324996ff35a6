"""Reading a database that may be of an earlier version, or empty, without migrating it."""

from typing import Any

from django.db import connection
from django.db.models import Model


def has(model: type[Model], *fields: str) -> bool:
    """Say whether the database has this model's table, with these fields."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if table not in connection.introspection.table_names(cursor):
            return False
        cursor.execute(f"SELECT * FROM {table} LIMIT 0")
        present = {column[0] for column in cursor.description}
    wanted = (each.column for each in model._meta.concrete_fields if each.name in fields)
    return present.issuperset(wanted)


def rows(model: type[Model], *fields: str) -> list[dict[str, Any]]:
    """Give these fields of every row, or no rows if the database lacks any of the fields."""
    return list(model._default_manager.values(*fields)) if has(model, *fields) else []
