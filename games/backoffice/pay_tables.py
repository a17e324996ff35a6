"""The games on offer: drafting, pricing and publishing a pay table, and closing a game."""

from itertools import zip_longest
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.access import PlayerRequest
from accounts.events import Actor
from accounts.refusals import CannotBeDone
from core import jobs
from core.forms import ReasonForm
from games import services
from games.forms import DraftForm, PublishForm
from games.models import Game, PayTable
from games.payouts import pricing
from games.tournaments.models import Tournament
from games.views import table_context

VERSIONS_SHOWN = 20


def games_page(request: HttpRequest) -> HttpResponse:
    offers = [(game, _versions(game)) for game in Game.in_order()]
    return render(request, "games/backoffice/games.html", {"offers": offers})


def draft_page(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_object_or_404(Game, pk=slug)
    publish_form = PublishForm(initial={"replacing": game.pay_table_id})
    if request.GET.get("replacing") not in (None, str(game.pay_table_id)):
        messages.error(request, "Another table has just been published. Check what yours changes.")
    return _render_draft(
        request, game, DraftForm(game.pay_table, request.GET or None), publish_form
    )


def publish(request: PlayerRequest, slug: str) -> HttpResponse:
    game = get_object_or_404(Game, pk=slug)
    form, publish_form = DraftForm(game.pay_table, request.POST), PublishForm(request.POST.copy())
    if form.is_valid() and publish_form.is_valid():
        draft, typed = form.draft(), publish_form.cleaned_data
        try:
            if (running := _tournaments_of(game).first()) and not typed["mid_tournament"]:
                raise CannotBeDone(
                    f"The tournament “{running}” has not ended. Confirm that you mean to change "
                    "its pay table."
                )
            actor = Actor(request.user, typed["reason"])
            services.publish_pay_table(actor, draft, typed["replacing"], typed["accept_a_loss"])
            messages.success(request, f"{draft} is in force. Open hands keep their own.")
            return redirect("backoffice:games")
        except jobs.Failed:
            messages.error(request, "Nothing was published.")
        except CannotBeDone as refusal:
            publish_form.add_error(None, str(refusal))
    publish_form.data["replacing"] = game.pay_table_id  # type: ignore[index]
    return _render_draft(request, game, form, publish_form)


def open_or_close(request: PlayerRequest, slug: str) -> HttpResponse:
    game, form = get_object_or_404(Game, pk=slug), ReasonForm(request.POST)
    is_open = "reopen" in request.POST
    if form.is_valid():
        services.set_game_open(Actor(request.user, form.cleaned_data["reason"]), slug, is_open)
        messages.success(request, f"{game} is {'open' if is_open else 'closed'}.")
        for each in () if is_open else _tournaments_of(game):
            messages.warning(request, f"Nobody can play in “{each}” until you reopen it.")
    else:
        messages.error(request, str(form.errors["reason"][0]))
    return redirect("backoffice:games")


def _tournaments_of(game: Game) -> QuerySet[Tournament]:
    return Tournament.objects.not_ended().filter(game=game.slug)


def _versions(game: Game) -> list[dict[str, Any]]:
    tables = PayTable.objects.filter(game=game.slug).order_by("-pk")[:VERSIONS_SHOWN]
    return [
        {
            **table_context(table),
            "price": pricing.prices(table, wait=True)[-1],
            "as_a_draft": _as_a_draft(table),
        }
        for table in tables
    ]


def _as_a_draft(table: PayTable) -> str:
    """Give the query that fills the draft's form with this table."""
    return urlencode({field.name: field.value() for field in DraftForm(table).visible_fields()})


def _render_draft(
    request: HttpRequest, game: Game, form: DraftForm, publish_form: PublishForm
) -> HttpResponse:
    current = pricing.prices(game.pay_table, wait=True)
    is_drafted = form.is_valid() and form.draft().terms != game.pay_table.terms
    try:
        drafted = pricing.prices(form.draft(), wait=True) if is_drafted else []
    except jobs.Failed as failure:
        form.add_error(None, f"This table could not be priced, so try again: {failure}.")
        is_drafted, drafted = False, []
    rules, shown = game.rules, form.draft() if is_drafted else game.pay_table
    context = {
        "known_tables": {
            name: _as_a_draft(PayTable(game=game.slug, terms=rules.write_table(table)))
            for name, table in rules.known_tables.items()
        },
        "table_name": shown.known_name,
        "game": game,
        "form": form,
        "publish": publish_form,
        "is_drafted": is_drafted,
        "changes": form.changes() if is_drafted else [],
        "columns": list(zip_longest(current, drafted)),
        "tournaments": _tournaments_of(game),
        "favours_the_player": pricing.favours_the_player(drafted),
    }
    return render(request, "games/backoffice/draft.html", context)
