"""Finding a player's machine by what an address says, and the table that they study."""

from typing import Any

from django.http import Http404

from accounts.models import User
from games.models import Game
from games.my_machines.models import OwnMachine


def machine_of(player: User, typed_id: str) -> OwnMachine:
    """Raises Http404 unless the player has a machine with this id."""
    for machine in player.machines.all():
        if str(machine.pk) == typed_id:
            return machine
    raise Http404


def table_to_study(game: str, machine: OwnMachine | None) -> Any:
    """Give a machine's table or, with no machine, the one in force at the site's game."""
    return machine.table if machine else Game.live_table(game).read()
