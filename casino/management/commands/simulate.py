import re
import secrets
from collections.abc import Callable
from random import Random
from typing import Any

from django.core.management import CommandParser
from rich.console import Console
from rich.progress import Progress

from casino.management.base import BadInput, CasinoCommand, argument
from casino.management.database import require_database
from casino.runtime import site_keys
from casino.runtime.environment import whole_number
from casino.simulation import club, tournament
from casino.simulation.play import Simulation, SiteInUse


def count(name: str, low: int, high: int) -> Callable[[str], int]:
    """Make an argparse type for a whole number, which may be typed as 1,000,000."""

    def read(text: str) -> int:
        return whole_number(low, high)(re.sub(r"[,_ ](?=[0-9]{3}(?![0-9]))", "", text))

    return argument(read, name)


class Command(CasinoCommand):
    help = "Fill an unused site with simulated play, over the days up to yesterday."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--hands", type=count("--hands", 1, 10**8), required=True, metavar="N")
        parser.add_argument(
            "--players", type=count("--players", 1, 10**6), metavar="M", help="default: up to 200"
        )
        parser.add_argument("--days", type=count("--days", 1, 3650), default=1, metavar="D")
        parser.add_argument(
            "--seed",
            type=count("--seed", 0, 10**17),
            metavar="S",
            help="to play the same hands again",
        )
        parser.add_argument(
            "--tournament", action="store_true", help="end with a finished tournament, today"
        )
        parser.add_argument(
            "--club", action="store_true", help="add names, notices, a weekly tournament and more"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        require_database()
        site_keys.accept()
        hands = options["hands"]
        players = options["players"] or min(200, 1 + hands // 50)
        seed = secrets.randbelow(10**9) if options["seed"] is None else options["seed"]
        simulation = Simulation(hands, players, options["days"], seed)
        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            bar = progress.add_task("Playing", total=hands)
            try:
                simulation.run(on_progress=lambda played: progress.advance(bar, played))
            except SiteInUse:
                raise BadInput(
                    "This site already has hands or a sealed day. "
                    "Set CASINO_DATA_DIR to a new folder, or use `make demo`."
                ) from None
        self.stdout.write(
            f"Simulated {hands:,} hands by {players:,} players "
            f"from {simulation.first_day}, with seed {seed}."
        )
        if options["club"]:
            club.name_the_players()
        if options["tournament"]:
            address = tournament.simulate(Random(seed)).get_absolute_url()
            self.stdout.write(f"Their tournament's board is at {address}board/")
        if options["club"]:
            self.stdout.write(club.simulate())
