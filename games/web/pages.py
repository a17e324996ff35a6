"""The players' pages: the games, their rules, the calculator and hand history."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page

from accounts import limits
from accounts.models import Transfer
from accounts.player_pages import PlayerRequest, player_download, player_page
from accounts.refusals import Refusal
from games import hand_transfers
from games.engine import GAMES, Rules
from games.models import Game, PayTable
from games.operations import abandoned_hands
from games.payouts import pricing
from games.refusals import GameClosed
from games.sharing.models import SharedHand, typed_part_of_the_seed
from games.tournaments.counting import entry_to_show
from games.web import hand_guide
from games.web.history import HistoryFilter, hands_of, page_of_hands
from games.web.kinds import hand_as_json, web_game
from games.web.tournament_state import tournament_as_json


def table_context(pay_table: PayTable) -> dict[str, Any]:
    """Give what a template needs to show a game under this pay table."""
    rules = GAMES[pay_table.game]
    kind = web_game(rules)
    return {
        "game": rules,
        "pay_table": pay_table,
        "script_constants": {
            "slug": rules.slug,
            "kind": rules.kind,
            "cardsSeen": rules.cards_seen,
            "labels": rules.labels,
            **kind.script_constants(rules),
        },
        **kind.page_context(rules, pay_table.read()),
    }


def live_context(rules: Rules[Any, Any]) -> dict[str, Any]:
    offer = Game.objects.select_related("pay_table").get(slug=rules.slug)
    pay_table = offer.pay_table
    # Two of these are callables, so that only a template that shows them waits for them.
    return table_context(pay_table) | {
        "is_open": offer.is_open,
        "hand_guide": lambda: hand_guide.for_game(rules),
        "prices": lambda: pricing.prices_if_ready(pay_table),
    }


@never_cache
def game(request: HttpRequest, rules: Rules[Any, Any]) -> HttpResponse:
    """Show the game, or to a visitor its door, from which one tap makes them a guest."""
    if settings.CASINO_GUESTS and not request.user.is_authenticated:
        return render(request, "game_door.html", {"offer": live_context(rules), "game": rules})
    return _play(request, rules)


@gzip_page  # it repeats nothing from the request, so its size gives no secret away
@ensure_csrf_cookie
@player_page
def _play(request: PlayerRequest, rules: Rules[Any, Any]) -> HttpResponse:
    context = live_context(rules) | {"games": Game.in_order()}
    if entry := entry_to_show(request.user.pk, rules.slug):
        context |= {"entry": entry, "tournament": entry.tournament}
        context["tournament_state"] = tournament_as_json(entry.tournament)
    try:
        limits.check_may_play(request.user.wallet)
        context["barred"] = "" if context["is_open"] else GameClosed(rules.name)
    except Refusal as refusal:
        context["barred"] = refusal
    return render(request, f"{rules.kind}/play.html", context)


@never_cache
def rules_page(request: HttpRequest, rules: Rules[Any, Any]) -> HttpResponse:
    return render(request, f"{rules.kind}/rules.html", live_context(rules))


def chosen_game(request: HttpRequest) -> Rules[Any, Any]:
    return GAMES.get(request.GET.get("game", "")) or next(iter(GAMES.values()))


def calculator(request: HttpRequest) -> HttpResponse:
    return render(request, "coach/calculator.html", live_context(chosen_game(request)))


@player_page
def history(request: PlayerRequest) -> HttpResponse:
    wanted = HistoryFilter(request.GET, hands_of(request.user.pk))
    is_by_win = wanted.form["sort"].value() == "win"
    hands, older, newer = page_of_hands(request, wanted, "net_cents" if is_by_win else "dealt_at")
    context = {
        "form": wanted.form,
        "hands": hands,
        "is_by_win": is_by_win,
        "older": older,
        "newer": newer,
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
        "record": hand_as_json(found),
        "share": SharedHand.objects.filter(hand=found).first(),
        "typed_seed": typed_part_of_the_seed(found),
        "shortfall": abandoned_hands.shortfall_in(found),
        "transfers": Transfer.objects.filter(key__in=hand_transfers.keys(hand_id)).order_by("id"),
    }
    return render(request, f"{found.rules.kind}/hand.html", context)
