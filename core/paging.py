"""Paging through long lists by a field and then the id, with no COUNT and no OFFSET."""

from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db.models import Model, Q, QuerySet
from django.http import Http404

M = TypeVar("M", bound=Model)

CHUNK = 500
PAGE = 50


class Page(NamedTuple, Generic[M]):
    rows: list[M]
    older: object = None  # the next page's `before`, if there is one
    newer: object = None  # the previous page's `after`, if there is one


def page(
    rows: QuerySet[M],
    field: str,
    before: str | None,
    among: QuerySet[M] | None,
    size: int | None = None,
) -> Page[M]:
    """Give the newest, or largest, rows that come after the one whose id is `before`."""
    size = size or PAGE
    found = list(older(rows, field, before, among).order_by(f"-{field}", "-pk")[: size + 1])
    older_id = found[size - 1].pk if found[size:] else None
    return Page(found[:size], older_id, found[0].pk if before and found else None)


def page_back(
    rows: QuerySet[M], field: str, after: str, among: QuerySet[M] | None, size: int
) -> Page[M]:
    """Give the page that ends just above the row whose id is `after`."""
    newer = _beyond(rows, field, _find(after, rows, among), "gt")
    found = list(newer.order_by(field, "pk")[: size + 1])
    newer_id = found[size - 1].pk if found[size:] else None
    return Page(found[:size][::-1], found[0].pk if found else None, newer_id)


def older(
    rows: QuerySet[M], field: str, before: str | None, among: QuerySet[M] | None
) -> QuerySet[M]:
    """Narrow `rows` to those that come after the row whose id is `before`.

    That row is looked up in `among`, as it may no longer be one of `rows`.
    """
    return _beyond(rows, field, _find(before, rows, among), "lt") if before else rows


def chunks(rows: QuerySet[M], field: str) -> Iterator[list[M]]:
    """Yield the rows in chunks, oldest first. No cursor stays open during a slow download."""
    rest = rows = rows.order_by(field, "pk")
    while chunk := list(rest[:CHUNK]):
        yield chunk
        rest = _beyond(rows, field, chunk[-1], "gt")


def _find(row_id: str, rows: QuerySet[M], among: QuerySet[M] | None) -> M:
    try:
        return (rows if among is None else among).get(pk=row_id)
    except (ObjectDoesNotExist, ValidationError, ValueError):
        raise Http404 from None


def _beyond(rows: QuerySet[M], field: str, last: M, way: str) -> QuerySet[M]:
    return past(rows, field, getattr(last, field), last.pk, way)


def past(rows: QuerySet[M], field: str, value: object, pk: object, way: str = "gt") -> QuerySet[M]:
    """Keep the rows after ("gt") or before ("lt") the one with this `value` and `pk`."""
    is_past = Q((f"{field}__{way}", value)) | Q((f"pk__{way}", pk))
    return rows.filter(Q((f"{field}__{way}e", value)), is_past)
