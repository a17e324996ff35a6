"""Long lists, read in the order of a field and then the id. No row is counted or skipped over."""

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
    older: object  # the next page's `before`, if there is one


def page(rows: QuerySet[M], field: str, before: str | None, among: QuerySet[M] | None) -> Page[M]:
    """Newest, or largest, first."""
    found = list(older(rows, field, before, among).order_by(f"-{field}", "-pk")[: PAGE + 1])
    return Page(found[:PAGE], found[PAGE - 1].pk if found[PAGE:] else None)


def older(
    rows: QuerySet[M], field: str, before: str | None, among: QuerySet[M] | None
) -> QuerySet[M]:
    """Those after the row of `among` whose id is `before`, which may have left `rows`."""
    if not before:
        return rows
    try:
        return _beyond(rows, field, (rows if among is None else among).get(pk=before), "lt")
    except (ObjectDoesNotExist, ValidationError, ValueError):
        raise Http404 from None


def chunks(rows: QuerySet[M], field: str) -> Iterator[list[M]]:
    """Oldest first. No cursor stays open while a slow download goes on."""
    rest = rows = rows.order_by(field, "pk")
    while chunk := list(rest[:CHUNK]):
        yield chunk
        rest = _beyond(rows, field, chunk[-1], "gt")


def _beyond(rows: QuerySet[M], field: str, last: M, way: str) -> QuerySet[M]:
    value = getattr(last, field)
    past = Q((f"{field}__{way}", value)) | Q((f"pk__{way}", last.pk))
    return rows.filter(Q((f"{field}__{way}e", value)), past)
