"""Which table a page of the coach is about: the site's, or that of a player's machine."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine import GAMES, Rules
from games.my_machines.models import OwnMachine
from games.my_machines.selectors import machine_of
from games.odds.pasted_tables import labelled_prizes, write_table
from games.views import live_context


def takes_a_machine(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Give a view the `machine` that its address names, or None. Only its player may name one."""

    @wraps(view)
    def with_the_machine(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not (typed_id := request.GET.get("machine")):
            return view(request, machine=None, **arguments)
        if not isinstance(request.user, User):
            return redirect_to_login(request.get_full_path())
        return view(request, machine=machine_of(request.user, typed_id), **arguments)

    return with_the_machine


def chosen_game(request: HttpRequest, machine: OwnMachine | None) -> Rules[Any, Any]:
    if machine:
        return machine.rules
    return GAMES.get(request.GET.get("game", "")) or next(iter(GAMES.values()))


def study_context(rules: Rules[Any, Any], machine: OwnMachine | None) -> dict[str, Any]:
    """Give what a page needs to show a game, and to name the `table` that it uses."""
    context = live_context(rules)
    if machine:
        context["script_constants"]["machine"] = machine.pk
        if machine.is_video_poker:
            context["script_constants"]["practiceCoinCents"] = machine.coin_cents
        own = {"machine": machine, "known_as": machine.known_as}
        return context | own | _named(rules, machine.table, machine.name)
    table = context["pay_table"].read()
    name = rules.name_of_table(table) or rules.name
    return context | _named(rules, table, _("This site’s %(table)s") % {"table": name})


def another_table_context(rules: Rules[Any, Any], table: Any) -> dict[str, Any]:
    """Name a table that is neither in force here nor one of the player's machines."""
    known_as = rules.name_of_table(table)
    title = known_as or _("Another table of %(game)s") % {"game": rules.name}
    return _named(rules, table, title) | {"is_another_table": True, "known_as": known_as}


def _named(rules: Rules[Any, Any], table: Any, title: str) -> dict[str, Any]:
    as_text = {"table": write_table(rules, table, briefly=True)}
    return {
        "table": table,
        "table_title": title,
        "prizes_as_read": labelled_prizes(rules, table),
        "keep_url": reverse("my_machines", query=as_text, fragment="add"),
    }
