"""The arguments and formatting that the solver's commands share."""

import re
from typing import Any

from django.core.management import CommandParser

from casino.management.base import argument
from casino.runtime.environment import whole_number
from games.engine.catalogue import HIGHEST_COLUMN
from games.solver import SOLVERS, Solver


def as_name(text: str) -> str:
    return re.sub(r"[\s_-]+", "_", text.strip().lower())


def read_game(text: str) -> Solver[Any, Any]:
    for slug, solver in SOLVERS.items():
        if as_name(slug) == as_name(text):
            return solver
    raise ValueError(f"must be one of {', '.join(SOLVERS)}")


def add_shared_arguments(parser: CommandParser) -> None:
    parser.add_argument(
        "solver", metavar="GAME", type=argument(read_game, "GAME"), help=", ".join(SOLVERS)
    )
    parser.add_argument(
        "--coins",
        type=argument(whole_number(1, HIGHEST_COLUMN), "--coins"),
        default=HIGHEST_COLUMN,
        metavar="N",
        help=f"coins bet on a machine (default: {HIGHEST_COLUMN})",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_lines_argument(parser: CommandParser) -> None:
    parser.add_argument(
        "--lines",
        type=argument(whole_number(1, 10), "--lines"),
        default=1,
        metavar="N",
        help="lines played at once on a machine",
    )
