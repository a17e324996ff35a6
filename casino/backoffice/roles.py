"""What each role may do."""

from typing import Any

from django.contrib.auth.models import Group, Permission
from django.db import connection

from accounts.services.operators import Role

_READ_PLAYERS = {"accounts.view_user", "accounts.view_transfer", "games.view_hand"}
_READ_THE_REST = {
    "accounts.view_event",
    "audit.view_report",
    "payouts.view_total",
    "games.view_game",
    "tournaments.view_tournament",
}
_SUPPORT = {*_READ_PLAYERS, "accounts.look_after_user"}
_MANAGE = {
    "accounts.change_branding",
    "accounts.add_memberinvitation",
    "accounts.appoint_user",
    "audit.add_report",
    "audit.add_review",
    "games.change_game",
    "tournaments.change_tournament",
}

PERMISSIONS = {
    Role.AUDITOR: _READ_PLAYERS | _READ_THE_REST,
    Role.SUPPORT: _SUPPORT,
    Role.MANAGER: _SUPPORT | _READ_THE_REST | _MANAGE,
}


def install(**_: Any) -> None:
    """Give each role's group its permissions. This runs after every migration."""
    if Group._meta.db_table not in connection.introspection.table_names():
        return
    rows = Permission.objects.values_list("content_type__app_label", "codename", "pk")
    ids = {f"{app}.{codename}": pk for app, codename, pk in rows}
    for role, names in PERMISSIONS.items():
        group = Group.objects.get_or_create(name=role)[0]
        group.permissions.set(ids[name] for name in names & ids.keys())
