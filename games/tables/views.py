"""A shared table's pages: opening one, its door for a visitor, and the table itself."""

from collections.abc import Callable
from functools import partial

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page

from accounts import access, guest_keys, phone_links, rate_limits
from accounts.access import PlayerRequest, player_page
from accounts.forms.account import GuestForm
from accounts.models import Branding
from accounts.refusals import Refusal, TimedOut
from accounts.services import names
from accounts.views.guests import barred_until, sign_in_a_guest
from games.engine import CARIBBEAN_STUD
from games.engine.shared_deal import SEATS
from games.models import Game
from games.tables import snapshots, table_json
from games.tables.models import BETWEEN_REACTIONS, TIME_FOR, Reaction, Table
from games.tables.refusals import TableFull
from games.tables.services import seating
from games.views import live_context


@never_cache
def new_table(request: HttpRequest) -> HttpResponse:
    """Open a table, and go to it. Asked for without its form, as after signing in, show that."""
    if not (request.user.is_authenticated or _may_be_a_guest(request)):
        return redirect_to_login(request.path)
    form = GuestForm(request.POST if request.method == "POST" else None)
    if answer := _enter(request, form, _open):
        return answer
    return render(request, "tables/door.html", {"form": form, "redirect_field_value": request.path})


@never_cache
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=code)
    if not (request.user.is_authenticated or _may_be_a_guest(request)):
        return redirect_to_login(request.path)
    if request.user.is_authenticated and request.method != "POST":
        return _play(request, table)
    form = GuestForm(request.POST if request.method == "POST" else None)
    if answer := _enter(request, form, partial(_sit, table)):
        return answer
    seats = table_json.for_everyone(snapshots.read(code, []))["seats"]
    context = {"form": form, "table": table, "seats": seats, "is_full": len(seats) == SEATS}
    return render(request, "tables/door.html", context | {"redirect_field_value": request.path})


def _may_be_a_guest(request: HttpRequest) -> bool:
    return bool(Branding.current().takes_guests or guest_keys.waiting_guest(request))


def _enter(
    request: HttpRequest, form: GuestForm, go_in: Callable[[int], str]
) -> HttpResponse | None:
    """Carry out the door's form, and go to the address that `go_in` gives. None shows the form."""
    if form.is_valid():
        with timezone.override(access.time_zone_of(request)):
            try:
                if not _sign_in(request, form.cleaned_data["name"]):
                    return rate_limits.too_many_tries(request)
                return redirect(go_in(request.user.pk or 0))
            except Refusal as refusal:
                form.add_error(None, str(refusal))
    return None


def _open(player_id: int) -> str:
    table, _ = seating.open_table(player_id)
    return f"{table.get_absolute_url()}#invite"


def _sit(table: Table, player_id: int) -> str:
    try:
        seating.take_a_seat(table.code, player_id)
    except TableFull:
        return f"{table.get_absolute_url()}#wait"
    return table.get_absolute_url()


def _sign_in(request: HttpRequest, name: str) -> bool:
    """Make a visitor a guest, unless their address has had too many. Save any name they gave."""
    if not request.user.is_authenticated:
        waiting = guest_keys.waiting_guest(request)
        if until := barred_until(request, waiting):
            raise TimedOut(until)
        if not sign_in_a_guest(request, waiting, name):
            return False
    if name:
        names.rename(request.user.pk or 0, name)
    return True


@gzip_page  # it repeats only the code, which must be right, so its size gives no secret away
@ensure_csrf_cookie
@player_page
def _play(request: PlayerRequest, table: Table) -> HttpResponse:
    context = live_context(CARIBBEAN_STUD)
    context["script_constants"]["table"] = {
        "code": table.code,
        "seats": SEATS,
        "seconds": {stage: time.total_seconds() for stage, time in TIME_FOR.items()},
        "reactions": {each.value: each.label for each in Reaction},
        "secondsBetweenReactions": BETWEEN_REACTIONS.total_seconds(),
    }
    context |= {
        "games": Game.in_order(),
        "table": table,
        "link": phone_links.link_to(table.get_absolute_url()),
        "reactions": Reaction.choices,
    }
    return render(request, "tables/table.html", context)
