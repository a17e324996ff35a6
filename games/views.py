"""The players' pages: the lobby, the games, their rules and fairness, and the history of hands."""

import hmac
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page

from accounts.access import PlayerRequest, player_download, player_page
from accounts.models import Branding, Transfer, User
from accounts.refusals import Refusal
from accounts.services import limits, refill
from games import face_down, guides, hand_transfers, play, services
from games.engine import CARIBBEAN_STUD, DOUBLE_JOKER, GAMES, Rules, commit
from games.filters import HistoryFilter, page_of_hands
from games.kinds import hand_as_json, web_game
from games.models import Game, Hand, PayTable
from games.payouts import pricing
from games.questions.forms import QuestionForm
from games.questions.selectors import lately_answered
from games.refusals import GameClosed
from games.selectors import hands_of, largest_wins
from games.sharing.models import SharedHand, typed_part_of_the_seed
from games.tables.selectors import listed_tables, table_of, table_sat_at
from games.tournaments.selectors import current_entries, entry_to_show, latest_ended
from games.tournaments.serializers import tournament_as_json
from games.translation import translated

BEST_HANDS_SHOWN = 3
# These are shown large. Every other game is a machine, and joins the group below them.
FEATURED = (DOUBLE_JOKER, CARIBBEAN_STUD)
# The fairness page works through one shuffle of Double Joker, with these seeds.
EXAMPLE_SERVER_SEED, EXAMPLE_CLIENT_SEED = bytes(range(32)), "lucky7"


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
            "labels": {code: translated(label) for code, label in rules.labels.items()},
            "tableNames": {pay_table.pk or 0: pay_table.known_name},
            **kind.script_constants(rules),
        },
        **kind.page_context(rules, pay_table.read()),
    }


def live_context(rules: Rules[Any, Any]) -> dict[str, Any]:
    """Give what a template needs to show a game under the pay table in force."""
    offer = Game.objects.select_related("pay_table").get(slug=rules.slug)
    pay_table = offer.pay_table
    # Two of these are callables, so that only a template that shows them waits for them.
    return table_context(pay_table) | {
        "is_open": offer.is_open,
        "hand_guide": lambda: guides.hand_guide(rules),
        "prices": lambda: pricing.prices_if_ready(pay_table),
    }


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    context = _lobby_of_a_player(request.user) if isinstance(request.user, User) else {}
    offers = [
        offer
        for offer in map(live_context, GAMES.values())
        if offer["is_open"] or offer["game"].slug in context.get("unfinished", ())
    ]
    context["featured"] = [offer for offer in offers if offer["game"] in FEATURED]
    context["machines"] = [offer for offer in offers if offer["game"] not in FEATURED]
    context["has_tables"] = any(o["game"] is CARIBBEAN_STUD and o["is_open"] for o in offers)
    if request.user.is_authenticated:  # a table's link is not for the whole world to see
        context["listed_tables"] = listed_tables(request.user.pk)
    if (hand := context.get("left_off")) and all(hand.rules != each["game"] for each in offers):
        del context["left_off"]  # its game has closed
    return render(request, "games/lobby.html", context)


def _lobby_of_a_player(player: User) -> dict[str, Any]:
    hands, unfinished = Hand.objects.filter(player=player), play.open_hands(player.pk)
    latest_open = max(unfinished.values(), key=lambda hand: hand.dealt_at, default=None)
    return {
        "unfinished": unfinished,
        "own_table": table_sat_at(player.pk),
        "left_off": latest_open or hands.order_by("-dealt_at").first(),
        "best_hands": largest_wins(hands, player.side_bets.all(), BEST_HANDS_SHOWN),
        "short_hands": [
            (hand, needed_cents)
            for hand in unfinished.values()
            if (needed_cents := hand.still_needed_cents) > player.wallet.balance_cents
        ],
        "entries": current_entries(player.pk).filter(departure=None),
        "ended_entries": latest_ended(player.pk),
        "answered_questions": lately_answered(player.pk),
        "can_refill": not refill.reason_not_due(player.wallet),
    }


@never_cache
def game(request: HttpRequest, rules: Rules[Any, Any]) -> HttpResponse:
    """Show the game, or to a visitor its door, from which one tap makes them a guest."""
    if not request.user.is_authenticated and Branding.current().takes_guests:
        return render(
            request, "games/game_door.html", {"offer": live_context(rules), "game": rules}
        )
    return _play(request, rules)


@gzip_page  # it repeats nothing from the request, so its size gives no secret away
@ensure_csrf_cookie
@player_page
def _play(request: PlayerRequest, rules: Rules[Any, Any]) -> HttpResponse:
    at_a_table = face_down.hands().filter(player=request.user, game=rules.slug).first()
    if at_a_table and (table := table_of(at_a_table)):
        return redirect(table)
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
    return render(request, "games/history.html", context)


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
        "its_table": found.seat and table_of(found),
        "question_form": QuestionForm(),
        "may_ask": not (
            request.user.wallet.is_timed_out or found.questions.filter(answered_at=None).exists()
        ),
        "shortfall": services.shortfall_in(found),
        "transfers": Transfer.objects.filter(key__in=hand_transfers.keys(hand_id)).order_by("id"),
    }
    return render(request, f"{found.rules.kind}/hand.html", context)


class ShuffleStep(NamedTuple):
    place: int
    left: int
    skipped: list[int]
    byte: int
    other: int
    card: str


def fairness(request: HttpRequest) -> HttpResponse:
    message = f"v1:{DOUBLE_JOKER.slug}:{EXAMPLE_CLIENT_SEED}:0"
    stream = hmac.digest(EXAMPLE_SERVER_SEED, message.encode(), "sha256")
    top = [*map(str, DOUBLE_JOKER.shuffle(EXAMPLE_SERVER_SEED, EXAMPLE_CLIENT_SEED, version=1))]
    context = {
        "server_seed": EXAMPLE_SERVER_SEED.hex(),
        "commitment": commit(EXAMPLE_SERVER_SEED),
        "client_seed": EXAMPLE_CLIENT_SEED,
        "hashed": message,
        "stream": stream.hex(),
        "steps": [*_shuffle_steps(iter(stream), top)],
        "dealt": " ".join(top[:5]),
        "replacements": " ".join(top[5:]),
    }
    return render(request, "games/fairness.html", context)


def _shuffle_steps(stream: Iterator[int], top: list[str]) -> Iterator[ShuffleStep]:
    for place, card in enumerate(top):
        left, skipped = len(DOUBLE_JOKER.deck) - place, []
        while (byte := next(stream)) >= 256 - 256 % left:
            skipped.append(byte)
        yield ShuffleStep(place, left, skipped, byte, place + byte % left, card)
