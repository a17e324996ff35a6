"""Hosting tournaments: making one, running it, and confirming how it ended."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render

from accounts.access import PlayerRequest
from accounts.events import Actor
from accounts.models import Action, User
from accounts.phone_links import addresses_to_choose_from, chosen_address
from accounts.refusals import CannotBeDone
from accounts.services import installation
from core.downloads import spreadsheet
from games.lazy_solver import one_thread_at_a_time
from games.tournaments import board, prizes, series, services
from games.tournaments.forms import (
    ConfirmForm,
    EndForm,
    ExtendForm,
    ListForm,
    RemoveForm,
    TournamentForm,
)
from games.tournaments.models import Tournament
from games.tournaments.selectors import get_tournament_or_404
from games.tournaments.standings import Standing
from games.tournaments.views import way_to_join

LISTED = 100
_CSV_COLUMNS = (
    *("place", "name", "player_id", "hands", "score_cents", "prize_cents"),
    *("skill_place", "cost_microcents", "number", "has_left"),
)


def tournament_list(request: HttpRequest) -> HttpResponse:
    context = {"tournaments": Tournament.objects.order_by("-pk")[:LISTED], "most": LISTED}
    return render(request, "tournaments/backoffice/tournaments.html", context)


def new_tournament(request: PlayerRequest) -> HttpResponse:
    form = TournamentForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "tournaments/backoffice/new_tournament.html", {"form": form})
    make = series.begin if form.cleaned_data["repeats"] else services.create
    make(Actor(request.user), form.tournament)
    return redirect("backoffice:tournament", form.tournament.code)


def _standings(tournament: Tournament) -> list[Standing]:
    with one_thread_at_a_time(wait=True):
        return board.work_out(tournament, {}).rows


def host_page(request: HttpRequest, code: str) -> HttpResponse:
    tournament = get_tournament_or_404(code)
    rows = _standings(tournament)
    players = User.objects.in_bulk([row.player_id for row in rows])
    context = {
        "tournament": tournament,
        "join": way_to_join(tournament),
        "addresses": addresses_to_choose_from(),
        "chosen_address": chosen_address(),
        "rows": [(row, players[row.player_id]) for row in rows],
        "guests": sum(each.is_guest for each in players.values()),
        "suspended": sum(row.is_suspended for row in rows),
        "next": series.next_after(tournament),
        "all_have_finished": rows
        and all(row.hands == tournament.hands or row.has_left for row in rows),
        "unplayable": "" if tournament.has_ended else services.why_unplayable(tournament),
        "has_prizes_to_pay": any(row.prize_to_pay_cents for row in rows),
        "fingerprint": prizes.fingerprint(rows),
        "removed": tournament.entries.exclude(removed_for="").select_related("player"),
    }
    return render(request, "tournaments/backoffice/tournament.html", context)


def standings_csv(request: PlayerRequest, code: str) -> StreamingHttpResponse:
    tournament = get_tournament_or_404(code)
    Actor(request.user).log(Action.EXPORTED, subject=f"tournament {tournament.code}")
    columns = {name: name for name in _CSV_COLUMNS} | {"place": "earned_place"}
    name = f"tournament-{tournament.code}{'' if tournament.confirmed_at else '-provisional'}"
    return spreadsheet(name, columns, [_standings(tournament)])


def choose_address(request: PlayerRequest, code: str) -> HttpResponse:
    tournament, address = get_tournament_or_404(code), request.POST.get("address", "")
    if chosen_address() not in (address, request.POST.get("shown", chosen_address())):
        messages.error(request, "The address has changed since you saw it. Check it again.")
    elif address in dict(addresses_to_choose_from()):
        installation.change(join_address=address)
        messages.success(request, f"The QR code now leads to {address}. Reload an open board.")
    else:
        messages.error(request, "This computer no longer has that address. Choose another.")
    return redirect("backoffice:tournament", tournament.code)


def _host_action(
    do: Callable[..., None], done: str, form_class: type[forms.Form] = forms.Form
) -> Callable[..., HttpResponse]:
    """Make the view that calls `do` with the actor, the tournament and its form's other fields."""

    def view(request: PlayerRequest, code: str) -> HttpResponse:
        tournament, form = get_tournament_or_404(code), form_class(request.POST)
        try:
            if not form.is_valid():
                raise CannotBeDone(" ".join(str(each[0]) for each in form.errors.values()))
            typed: dict[str, Any] = form.cleaned_data
            do(Actor(request.user, typed.pop("reason", "")), tournament, **typed)
            messages.success(request, done)
        except CannotBeDone as refusal:
            messages.error(request, str(refusal))
        return redirect("backoffice:tournament", tournament.code)

    return view


start = _host_action(services.start, "It has started.")
set_listed = _host_action(services.set_listed, "Saved.", ListForm)
stop_repeating = _host_action(series.stop, "No more will be made. Any that is made already stays.")
extend = _host_action(services.extend, "It is extended.", ExtendForm)
end = _host_action(services.end, "It has ended. Check the standings, and confirm them.", EndForm)
remove = _host_action(services.remove, "The entrant is removed.", RemoveForm)
confirm = _host_action(prizes.confirm_and_pay, "The standings are final.", ConfirmForm)
