"""Lists of records: filtered, paged without counting, and downloaded."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar

from django import forms
from django.db.models import Model, QuerySet
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views import View
from django_filters.filterset import FilterSet

from accounts.events import Actor
from accounts.models import Action
from accounts.player_pages import PlayerRequest
from casino.backoffice import search
from casino.common import paging
from casino.common.downloads import back_to_the_filters, spreadsheet

M = TypeVar("M", bound=Model)


class RecordList(View, Generic[M]):
    """A list with filters, as a page or as CSV.

    Django's admin is not used: it counts every row, and filters on any column, a salt too.
    """

    name: str  # names the list's template, address and download
    filters: type[FilterSet]
    newest_by: str
    columns: Mapping[str, str]  # each heading of the CSV, with the attribute under it
    is_searched_by_player = True
    as_csv = False

    def get_queryset(self) -> QuerySet[M]:
        raise NotImplementedError

    def get(self, request: PlayerRequest) -> HttpResponseBase:
        wanted = self.filters(request.GET, self.get_queryset())
        if self.as_csv and not wanted.is_valid():
            return back_to_the_filters(request, f"backoffice:{self.name}")
        if self.as_csv:
            name = begin_download(request, self.name, wanted.form)
            return spreadsheet(name, self.columns, self.all_rows(wanted))
        context: dict[str, Any] = {"form": wanted.form}
        if wanted.is_valid():
            context |= self.first_rows(wanted, request.GET.get("before"))
            if self.is_searched_by_player and (text := wanted.form.cleaned_data["q"]):
                context["has_near_misses"] = search.has_near_misses(text)
        return render(request, f"backoffice/{self.name}.html", context)

    def first_rows(self, wanted: FilterSet, before: str | None) -> dict[str, Any]:
        return {"page": paging.page(wanted.qs, self.newest_by, before, wanted.queryset)}

    def all_rows(self, wanted: FilterSet) -> Iterable[Iterable[M]]:
        return paging.chunks(wanted.qs, self.newest_by)


def begin_download(request: PlayerRequest, name: str, filters: forms.Form) -> str:
    """Log a download with its filters, and give the name for its file.

    A search's text is left out of the log: it may be a name, which no event holds.
    """
    chosen = {field.name: field for field in filters if field.value()}
    typed = {str(f.label): "(a search)" if key == "q" else f.value() for key, f in chosen.items()}
    Actor(request.user).log(Action.EXPORTED, subject=name, after=typed)
    days = (filters.cleaned_data.get(key) for key in ("since", "until"))
    return "-".join(
        [name, *(f"{word}-{day}" for word, day in zip(("from", "to"), days, strict=True) if day)]
    )
