"""The list of players, and the one page from which a player is looked after."""

from typing import Any

import django_filters
from allauth.mfa.utils import is_mfa_enabled
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_filters.filterset import FilterSet

from accounts.access import PlayerRequest
from accounts.backoffice import lists
from accounts.backoffice.lists import RecordList
from accounts.events import Actor
from accounts.models import Action, Event, User
from accounts.refusals import Refusal
from accounts.services import operators
from casino.backoffice.player_forms import PLAYER_FORMS, PlayerForm
from core import paging
from games import face_down
from games.audit import review_queue
from games.payouts.selectors import RESULT_CENTS, player_totals
from games.payouts.services import TO_TOTAL

LATEST = 8
_OF_LOOKING_AFTER = (
    *(Action.ADJUSTED, Action.WALLET_REPAIRED, Action.SUSPENDED, Action.REINSTATED),
    *(Action.HAND_FINISHED, Action.SECOND_FACTOR_RESET, Action.LIMIT_SET, Action.TIMED_OUT),
    *(Action.ACCOUNT_CLOSED, Action.GUEST_SIGNED_UP, Action.SIGN_IN_CHANGED, Action.SIGN_IN_FAILED),
    *(Action.NAME_CLEARED, Action.NAME_LOCKED, Action.NAME_UNLOCKED),
)
_KINDS = {
    "members": Q(is_guest=False, is_simulated=False, is_active=True),
    "guests": Q(is_guest=True, is_active=True),
    "operators": Q(is_staff=True),
    "suspended": Q(wallet__is_suspended=True, is_active=True),
    "closed": Q(is_active=False),
    "simulated": Q(is_simulated=True),
}


# Each sort order has a label, and an expression whose largest value comes first.
_ORDERS: dict[str, tuple[str, Any]] = {
    "richest": ("Highest balance", face_down.shown_balance_cents()),
    "poorest": ("Lowest balance", -face_down.shown_balance_cents()),
    "winners": ("Best result", RESULT_CENTS),
    "losers": ("Worst result", -RESULT_CENTS),
}


class PlayerFilter(FilterSet):
    q = lists.text_filter("Name, address or #id")
    kind = django_filters.ChoiceFilter(
        choices={kind: kind.capitalize() for kind in _KINDS},
        label="Only",
        empty_label="Everyone",
        method="by_kind",
    )

    sort = django_filters.ChoiceFilter(
        choices={order: name for order, (name, _) in _ORDERS.items()},
        label="First",
        empty_label="Newest",
        method="with_standing",
    )

    def with_standing(self, players: QuerySet[User], name: str, order: str) -> QuerySet[User]:
        return players.annotate(standing=_ORDERS[order][1])

    def search(self, players: QuerySet[User], name: str, text: str) -> QuerySet[User]:
        return players.filter(pk__in=lists.players_like(text))

    def by_kind(self, players: QuerySet[User], name: str, kind: str) -> QuerySet[User]:
        return players.filter(_KINDS[kind])


class PlayerList(RecordList[User]):
    name = "players"
    template_name = "backoffice/players.html"
    filters = PlayerFilter
    newest_by = "date_joined"
    is_searched_by_player = False  # it lists every near miss itself
    columns = {
        **{name: name for name in ("id", "username", "email", "date_joined", "last_login")},
        "balance_cents": "shown_balance_cents",
        "suspended": "wallet.is_suspended",
        "open": "is_active",
        "operator": "is_staff",
        "simulated": "is_simulated",
        "guest": "is_guest",
        "display_name": "display_name",
    }

    def get_queryset(self) -> QuerySet[User]:
        return _with_wallets()

    def first_rows(self, wanted: FilterSet, before: str | None) -> dict[str, Any]:
        if order := wanted.form.cleaned_data["sort"]:
            everyone = User.objects.annotate(standing=_ORDERS[order][1])
            found = paging.page(wanted.qs, "standing", before, everyone)
        else:
            found = super().first_rows(wanted, before)["page"]
        shown = User.objects.filter(pk__in=[player.pk for player in found.rows])
        results = dict(shown.values_list("pk", RESULT_CENTS))
        return {
            "page": found,
            "players": [(player, results[player.pk]) for player in found.rows],
            "is_up_to_date": not TO_TOTAL.is_restarting(),
        }


def carry_out(request: PlayerRequest, player_id: int, form_class: type[PlayerForm]) -> HttpResponse:
    form = form_class(get_object_or_404(_with_wallets(), pk=player_id), request.POST)
    if form.is_valid():
        try:
            messages.success(
                request, form.carry_out(Actor(request.user, form.cleaned_data["reason"]))
            )
            return redirect("backoffice:player", player_id)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return player_detail(request, player_id, refused=form)


def player_detail(
    request: PlayerRequest, player_id: int, refused: PlayerForm | None = None
) -> HttpResponse:
    player = get_object_or_404(_with_wallets(), pk=player_id)
    why_not = operators.reason_not_allowed(request.user, player)
    tasks = [
        refused if isinstance(refused, task) else task(player)
        for task in PLAYER_FORMS
        if request.user.has_perm(task.permission)
    ]
    hands = face_down.other_hands().filter(player=player).defer("salt").select_related("side_bet")
    context = {
        "player": player,
        "is_up_to_date": not TO_TOTAL.is_restarting(),
        "has_second_factor": is_mfa_enabled(player),
        "totals": player_totals(player.pk),
        "findings": review_queue.waiting_findings().filter(player_id=player.pk)[:LATEST],
        "hands": hands.order_by("-dealt_at", "-pk")[:LATEST],
        "is_in_a_round": face_down.hands().filter(player=player).exists(),
        "transfers": face_down.other_transfers()
        .filter(wallet=player.pk)
        .order_by("-made_at", "-id")[:LATEST],
        "events": _events_to_show(request.user, player).order_by("-made_at", "-pk")[:LATEST],
        "why_not": tasks and why_not,
        "tasks": [t for t in tasks if (t.is_offered() and not why_not) or t is refused],
    }
    return render(request, "backoffice/player.html", context)


def _events_to_show(operator: User, player: User) -> QuerySet[Event]:
    """Give a player's events. Whoever may not open the log gets only those of looking after."""
    events = face_down.other_events().filter(player=player).select_related("actor")
    if operator.has_perm("accounts.view_event"):
        return events
    return events.none() if player.is_staff else events.filter(action__in=_OF_LOOKING_AFTER)


def _with_wallets() -> QuerySet[User]:
    players = User.objects.exclude(wallet=None).select_related("wallet")
    return players.annotate(shown_balance_cents=face_down.shown_balance_cents())
