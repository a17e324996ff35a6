"""The games on offer: drafting, pricing and publishing a pay table, and closing a game."""

from itertools import zip_longest
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern

from accounts.events import Actor
from accounts.models import Event
from accounts.player_pages import PlayerRequest
from accounts.refusals import CannotBeDone
from casino.backoffice.access import action, page
from casino.backoffice.pay_table_form import DraftForm
from casino.backoffice.reason_form import ReasonForm
from casino.backoffice.record_list import RecordAdmin
from games.models import Game, PayTable
from games.operations import publishing
from games.reporting import pricing
from games.web.pages import table_context

VERSIONS_SHOWN = 20


class PublishForm(ReasonForm):
    replacing = forms.IntegerField(widget=forms.HiddenInput)
    accept_a_loss = forms.BooleanField(required=False)


@admin.register(Game)
class GameAdmin(RecordAdmin[Game]):
    def get_urls(self) -> list[URLPattern]:
        changing, name = "games.change_game", self.url_name
        return [
            page("", self.listing, self.reading, name("changelist")),
            page("<slug:slug>/change/", self.drafting, self.reading, name("change")),
            action("<slug:slug>/publish/", self.publish, changing, name("publish")),
            action("<slug:slug>/open/", self.open_or_close, changing, name("open")),
        ]

    def listing(self, request: HttpRequest) -> HttpResponse:
        games = Game.objects.select_related("pay_table").order_by("-slug")
        offers = [(game, _versions(game)) for game in games]
        return render(request, "backoffice/games.html", {"offers": offers})

    def drafting(self, request: HttpRequest, slug: str) -> HttpResponse:
        game = self.find(request, slug)
        publish = PublishForm(initial={"replacing": game.pay_table_id})
        if request.GET.get("replacing") not in (None, str(game.pay_table_id)):
            messages.error(
                request, "Another table has just been published. Check what yours changes."
            )
        return _draft_page(request, game, DraftForm(game.pay_table, request.GET or None), publish)

    def publish(self, request: PlayerRequest, slug: str) -> HttpResponse:
        game = self.find(request, slug)
        form, publish = DraftForm(game.pay_table, request.POST), PublishForm(request.POST.copy())
        if form.is_valid() and publish.is_valid():
            draft, typed = form.draft(), publish.cleaned_data
            try:
                actor = Actor(request.user, typed["reason"])
                publishing.publish(actor, draft, typed["replacing"], typed["accept_a_loss"])
                messages.success(request, f"{draft} is in force. Open hands keep their own.")
                return redirect("admin:games_game_changelist")
            except CannotBeDone as refusal:
                publish.add_error(None, str(refusal))
        publish.data["replacing"] = game.pay_table_id  # type: ignore[index]
        return _draft_page(request, game, form, publish)

    def open_or_close(self, request: PlayerRequest, slug: str) -> HttpResponse:
        game, form = self.find(request, slug), ReasonForm(request.POST)
        is_open = "reopen" in request.POST
        if form.is_valid():
            publishing.set_open(Actor(request.user, form.cleaned_data["reason"]), slug, is_open)
            messages.success(request, f"{game} is {'open' if is_open else 'closed'}.")
        else:
            messages.error(request, str(form.errors["reason"][0]))
        return redirect("admin:games_game_changelist")


def _versions(game: Game) -> list[dict[str, Any]]:
    tables = PayTable.objects.filter(game=game.slug).order_by("-pk")[:VERSIONS_SHOWN]
    return [
        {
            **table_context(table),
            "price": pricing.prices(table, wait=True)[-1],
            "as_a_draft": urlencode({field.name: field.value() for field in DraftForm(table)}),
        }
        for table in tables
    ]


def _draft_page(
    request: HttpRequest, game: Game, form: DraftForm, publish: PublishForm
) -> HttpResponse:
    current = pricing.prices(game.pay_table, wait=True)
    is_drafted = form.is_valid() and form.draft().terms != game.pay_table.terms
    drafted = pricing.prices(form.draft(), wait=True) if is_drafted else []
    context = {
        "game": game,
        "form": form,
        "publish": publish,
        "is_drafted": is_drafted,
        "change": is_drafted and Event(before=game.pay_table.terms, after=form.draft().terms),
        "columns": list(zip_longest(current, drafted)),
        "favours_the_player": publishing.favours_the_player(drafted),
    }
    return render(request, "backoffice/draft.html", context)
