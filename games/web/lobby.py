"""The lobby: the games on offer and, for a returning player, where they left off."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.models import User
from games import play, refill
from games.engine import GAMES
from games.engine.caribbean_stud import CARIBBEAN_STUD
from games.engine.double_joker import DOUBLE_JOKER
from games.models import Hand
from games.payouts.hand_totals import largest_wins
from games.tournaments.counting import current_entries, latest_ended
from games.web.pages import live_context

BEST_HANDS_SHOWN = 3
# These are shown large. Every other game is a machine, and joins the group below them.
FEATURED = (DOUBLE_JOKER, CARIBBEAN_STUD)


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    context = _for_a_player(request.user) if isinstance(request.user, User) else {}
    offers = [
        offer
        for offer in map(live_context, GAMES.values())
        if offer["is_open"] or offer["game"].slug in context.get("unfinished", ())
    ]
    context["featured"] = [offer for offer in offers if offer["game"] in FEATURED]
    context["machines"] = [offer for offer in offers if offer["game"] not in FEATURED]
    if (hand := context.get("left_off")) and all(hand.rules != each["game"] for each in offers):
        del context["left_off"]  # its game has closed
    return render(request, "lobby.html", context)


def _for_a_player(player: User) -> dict[str, Any]:
    hands, unfinished = Hand.objects.filter(player=player), play.open_hands(player.pk)
    latest_open = max(unfinished.values(), key=lambda hand: hand.dealt_at, default=None)
    return {
        "unfinished": unfinished,
        "left_off": latest_open or hands.order_by("-dealt_at").first(),
        "best_hands": largest_wins(hands, player.side_bets.all(), BEST_HANDS_SHOWN),
        "short_hands": [
            (hand, needed_cents)
            for hand in unfinished.values()
            if (needed_cents := hand.still_needed_cents) > player.wallet.balance_cents
        ],
        "entries": current_entries(player.pk).filter(departure=None),
        "ended_entries": latest_ended(player.pk),
        "can_refill": not refill.reason_not_due(player.wallet),
    }
