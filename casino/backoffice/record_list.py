"""Lists of records: filtered, paged without counting, and downloaded."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from django import forms
from django.contrib import admin
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import URLPattern
from django_filters.filterset import FilterSet

from accounts.events import Actor
from accounts.models import Action
from accounts.player_pages import PlayerRequest
from casino.backoffice.access import page
from casino.common import paging
from casino.common.downloads import spreadsheet

M = TypeVar("M", bound=Model)


class RecordAdmin(admin.ModelAdmin[M]):
    """Nobody adds, edits or deletes a record here, a superuser included.

    Django's own list would count every row, and would filter on any column, a salt too.
    """

    name: str  # of its template and of its download
    filters: type[FilterSet]
    newest_by: str
    columns: Mapping[str, str]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    @property
    def reading(self) -> str:
        return f"{self.opts.app_label}.view_{self.opts.model_name}"

    def url_name(self, part: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{part}"

    def get_urls(self) -> list[URLPattern]:
        return [
            page("", self.listing, self.reading, self.url_name("changelist")),
            page("csv/", self.download, self.reading, self.url_name("csv")),
        ]

    def find(self, request: HttpRequest, object_id: object) -> M:
        found = self.get_object(request, str(object_id))
        if found is None:
            raise Http404
        return found

    def listing(self, request: HttpRequest) -> HttpResponse:
        wanted = self.filters(request.GET, self.get_queryset(request))
        context = self.first_rows(wanted, request.GET.get("before")) if wanted.is_valid() else {}
        return render(request, f"backoffice/{self.name}.html", {"form": wanted.form, **context})

    def first_rows(self, wanted: FilterSet, before: str | None) -> dict[str, Any]:
        return {"page": paging.page(wanted.qs, self.newest_by, before, wanted.queryset)}

    def all_rows(self, wanted: FilterSet) -> Iterable[Iterable[M]]:
        return paging.chunks(wanted.qs, self.newest_by)

    def download(self, request: PlayerRequest) -> HttpResponseBase:
        wanted = self.filters(request.GET, self.get_queryset(request))
        if not wanted.is_valid():
            return self.listing(request)
        name = begin_download(request, self.name, wanted.form)
        return spreadsheet(name, self.columns, self.all_rows(wanted))


def begin_download(request: PlayerRequest, name: str, filters: forms.Form) -> str:
    """Log it, and give its file a name. A search may be for a name, which no event holds."""
    chosen = {field.name: field for field in filters if field.value()}
    typed = {str(f.label): "(a search)" if key == "q" else f.value() for key, f in chosen.items()}
    Actor(request.user).log(Action.EXPORTED, subject=name, after=typed)
    days = (filters.cleaned_data.get(key) for key in ("since", "until"))
    return "-".join(
        [name, *(f"{word}-{day}" for word, day in zip(("from", "to"), days, strict=True) if day)]
    )
