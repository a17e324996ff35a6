"""The addresses of the back office's pages that draw on several apps."""

from functools import partial

from django.urls import path
from django.views.generic import RedirectView

from accounts.backoffice.access import action, list_and_download, page, sign_in_or_explain
from casino.backoffice import dashboard, logs, players
from casino.backoffice.player_forms import PLAYER_FORMS

_PLAYER = "accounts/user/<int:player_id>"

backoffice_patterns = [
    page("", dashboard.index, (), "index"),  # any operator may ask, and it chooses their page
    path("login/", sign_in_or_explain, name="login"),
    path("logout/", RedirectView.as_view(pattern_name="account_logout"), name="logout"),
    *list_and_download("accounts/transfer/", logs.TransferList, "accounts.view_transfer"),
    *list_and_download("accounts/event/", logs.EventList, "accounts.view_event"),
    *list_and_download("accounts/user/", players.PlayerList, "accounts.view_user"),
    page(f"{_PLAYER}/change/", players.player_detail, "accounts.view_user", "player"),
]
for form in PLAYER_FORMS:
    view = partial(players.carry_out, form_class=form)
    backoffice_patterns.append(
        action(f"{_PLAYER}/{form.name}/", view, form.permission, f"player_{form.name}")
    )
