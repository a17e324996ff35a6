"""Files that are streamed as they are read from the database."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, tzinfo
from functools import partial
from operator import attrgetter
from typing import Any

import orjson
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model
from django.http import HttpRequest, HttpResponseRedirect, StreamingHttpResponse
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.http import content_disposition_header

from core.text import as_text

CSV = "text/csv; charset=utf-8"
to_json = DjangoJSONEncoder().encode
# Exports are long, and orjson is several times as quick. Times are still written as Django does.
_json_bytes = partial(
    orjson.dumps, default=DjangoJSONEncoder().default, option=orjson.OPT_PASSTHROUGH_DATETIME
)


def download(name: str, content_type: str, parts: Iterable[str]) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return StreamingHttpResponse(_in_english(iter(parts)), content_type, headers=headers)


def _in_english(parts: Iterator[str]) -> Iterator[bytes]:
    """Make each part of an export in English, whatever the language of the request."""
    while True:
        with translation.override(settings.LANGUAGE_CODE):
            part = next(parts, None)
        if part is None:
            return
        yield part.encode()


def back_to_the_filters(request: HttpRequest, page: str) -> HttpResponseRedirect:
    """Answer a download whose filters cannot be read with their own page, which names the error.

    If that page were drawn at the download's address, its form and links would lead to files.
    """
    return HttpResponseRedirect(reverse(page, query=request.GET))


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    lines = io.StringIO()
    csv.writer(lines).writerows(rows)
    return lines.getvalue()


def json_list(chunks: Iterable[Iterable[object]]) -> Iterator[str]:
    yield "["
    for number, chunk in enumerate(chunks):
        yield (",\n" if number else "\n") + b",\n".join(map(_json_bytes, chunk)).decode()
    yield "\n]\n"


def spreadsheet(
    name: str, columns: Mapping[str, str], chunks: Iterable[Iterable[Any]]
) -> StreamingHttpResponse:
    """Stream rows as a CSV download.

    `columns` gives each heading the dotted name of an attribute of the rows.
    """
    zone, readers = timezone.get_current_timezone(), [*map(attrgetter, columns.values())]

    def parts() -> Iterator[str]:
        # The byte order mark comes first, because Excel misreads UTF-8 without it.
        yield "\ufeff" + csv_lines([columns])
        for chunk in chunks:
            yield csv_lines((_cell(read(row), zone) for read in readers) for row in chunk)

    return download(f"{name}.csv", CSV, parts())


def _cell(value: object, zone: tzinfo) -> object:
    if isinstance(value, datetime):
        return value.astimezone(zone).isoformat(" ", "seconds")
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False) if value else ""
    return as_text(str(value)) if isinstance(value, str | Model) else value
