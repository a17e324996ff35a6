"""Lists of records: searched by player, filtered, paged without counting, and downloaded."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar

import django_filters
from django import forms
from django.db.models import Model, Q, QuerySet
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views import View
from django_filters.filterset import FilterSet

from accounts.access import PlayerRequest
from accounts.events import Actor
from accounts.models import Action, User
from core import paging
from core.downloads import back_to_the_filters, spreadsheet
from core.text import fold_name

M = TypeVar("M", bound=Model)


class RecordList(View, Generic[M]):
    """A list with filters, as a page or as CSV.

    Django's admin is not used: it counts every row, and filters on any column, a salt too.
    """

    name: str  # names the list's address and download
    template_name: str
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
                context["has_near_misses"] = has_near_misses(text)
        return render(request, self.template_name, context)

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


def text_filter(label: str) -> django_filters.CharFilter:
    return django_filters.CharFilter(label=label, method="search", max_length=200)


def find_players(text: str) -> QuerySet[User]:
    """Find the players whose whole name, address or `#id` this is or, failing that, part of it."""
    text = text.removeprefix("@")
    exact = Q(username__iexact=text) | Q(email__iexact=text) | _by_display_name(text, whole=True)
    if (found := User.objects.filter(_by_id(text) or exact)).exists():
        return found
    return players_like(text)


def players_like(text: str) -> QuerySet[User]:
    """Find the player with this `#id`, or else all who have this in a name or an address."""
    text = text.removeprefix("@")
    number = Q(pk=text) if re.fullmatch("[0-9]{1,18}", text) else Q()
    in_a_name = Q(username__icontains=text) | _by_display_name(text, whole=False)
    return User.objects.filter(_by_id(text) or in_a_name | Q(email__icontains=text) | number)


def _by_id(text: str) -> Q:
    number = re.fullmatch(r"(?:# ?|(?:player|guest) #|player )([0-9]{1,18})", text, re.IGNORECASE)
    return Q(pk=number[1]) if number else Q()


def _by_display_name(text: str, whole: bool) -> Q:
    """Match display names, or a part of them, in any letter case and with or without accents.

    The two databases fold only ASCII alike, so the other names are compared here.
    """
    if not (wanted := fold_name(text)):
        return Q(pk__in=[])
    others = User.objects.exclude(display_name="").filter(display_name__regex="[^ -~]")
    folded = {pk: fold_name(name) for pk, name in others.values_list("pk", "display_name")}
    if whole:
        ids = [pk for pk, name in folded.items() if name == wanted]
        return Q(pk__in=ids) | Q(display_name__iexact=wanted)
    ids = [pk for pk, name in folded.items() if wanted in name]
    return Q(pk__in=ids) | Q(display_name__icontains=wanted)


def has_near_misses(text: str) -> bool:
    """Say whether a search by a whole name left out players who have it as part of theirs."""
    return players_like(text).exclude(pk__in=find_players(text)).exists()


def of_players(rows: QuerySet[Any], text: str, *fields: str) -> QuerySet[Any]:
    """Keep the rows in which any of `fields` is a player that `text` finds.

    A single player is asked for by id, which lets the database read an index in order.
    """
    found = find_players(text)
    ids = list(found.values_list("pk", flat=True)[:2])
    among = found if ids[1:] else ids
    return rows.filter(Q(*((f"{field}__in", among) for field in fields), _connector=Q.OR))
