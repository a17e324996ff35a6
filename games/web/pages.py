from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from rest_framework import exceptions
from rest_framework.request import Request

from accounts import limits
from accounts.models import Transfer, User
from accounts.player_pages import PlayerRequest, player_download, player_page
from accounts.refusals import Refusal
from games import hand_transfers, play, refill
from games.models import Game, PayTable
from games.operations import abandoned_hands
from games.refusals import GameClosed
from games.reporting import pricing
from games.web import hand_guide
from games.web.history import HandPages, HistoryFilter, hands_of
from games.web.kinds import FACES, as_json
from games.web.web_game import WebGame


def table_context(pay_table: PayTable) -> dict[str, Any]:
    face = FACES[pay_table.game]
    rules = face.rules
    return {
        "game": rules,
        "pay_table": pay_table,
        "labels": {
            term.value: term.label for term in (*rules.categories, *rules.outcomes.values())
        },
        **face.page_context(pay_table.read()),
    }


def live_context(face: WebGame) -> dict[str, Any]:
    offer = Game.objects.select_related("pay_table").get(slug=face.rules.slug)
    pay_table = offer.pay_table
    # A callable, so that only a template that shows the prices waits for them.
    return table_context(pay_table) | {
        "is_open": offer.is_open,
        "hand_guide": hand_guide.for_rows(face.rules.paid_rows),
        "prices": lambda: pricing.prices_if_ready(pay_table),
    }


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    context = {
        "offers": [live_context(face) for face in FACES.values()],
        "unfinished": play.open_hands(request.user.pk) if request.user.pk else (),
        "can_refill": isinstance(request.user, User)
        and not refill.reason_not_due(request.user.wallet),
    }
    return render(request, "lobby.html", context)


@ensure_csrf_cookie
@player_page
def game(request: PlayerRequest, face: WebGame) -> HttpResponse:
    context = live_context(face)
    try:
        limits.check_may_play(request.user.wallet)
        context["barred"] = "" if context["is_open"] else GameClosed(face.rules.name)
    except Refusal as refusal:
        context["barred"] = refusal
    return render(request, face.template("play"), context)


def rules_page(request: HttpRequest, face: WebGame) -> HttpResponse:
    return render(request, face.template("rules"), live_context(face))


def study(request: HttpRequest, template: str) -> HttpResponse:
    """The calculator and the practice page, which are open to visitors too."""
    face = FACES.get(request.GET.get("game", "")) or next(iter(FACES.values()))
    return render(request, template, live_context(face))


@player_page
def history(request: PlayerRequest) -> HttpResponse:
    wanted = HistoryFilter(request.GET, hands_of(request.user.pk))
    pages = HandPages()
    try:
        hands = pages.page_of(wanted.qs, Request(request))
    except exceptions.ValidationError:
        raise Http404 from None
    context = {
        "form": wanted.form,
        "hands": hands,
        "is_by_win": wanted.form.cleaned_data.get("sort"),
        "older": pages.get_next_link(),
        "newer": pages.get_previous_link(),
    }
    return render(request, "hands/history.html", context)


@player_download("history")
def export(request: PlayerRequest, as_file: Callable[[int], HttpResponseBase]) -> HttpResponseBase:
    return as_file(request.user.pk)


@player_page
def hand(request: PlayerRequest, hand_id: UUID) -> HttpResponse:
    found = get_object_or_404(hands_of(request.user.pk), pk=hand_id)
    context = table_context(found.pay_table) | {
        "hand": found,
        "record": as_json(found),
        "shortfall": abandoned_hands.shortfall_in(found),
        "transfers": Transfer.objects.filter(key__in=hand_transfers.keys(hand_id)).order_by("id"),
    }
    return render(request, FACES[found.game].template("hand"), context)
