"""Finding a player's machine by what an address says, and the table that they study."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refusal
from games.models import Game
from games.my_machines.models import OwnMachine


class NoSuchMachine(Refusal):
    code = "not_found"

    def __init__(self) -> None:
        super().__init__(_("You have no such machine. It may have been removed."))


def machine_of(player: User, typed_id: str) -> OwnMachine:
    """Raises NoSuchMachine unless the player has a machine with this id."""
    for machine in player.machines.all():
        if str(machine.pk) == typed_id:
            return machine
    raise NoSuchMachine


def table_to_study(game: str, machine: OwnMachine | None) -> Any:
    """Give a machine's table or, with no machine, the one in force at the site's game."""
    return machine.table if machine else Game.live_table(game).read()
