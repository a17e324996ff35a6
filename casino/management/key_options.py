"""The options for an earlier dealing key, which `rekey` and `restore` share."""

from django.core.management import CommandParser

from casino.runtime.environment import path_to


def add_arguments(parser: CommandParser) -> None:
    parser.add_argument(
        "--old-key", type=path_to, metavar="FILE", help="the key that open hands were dealt with"
    )
    parser.add_argument(
        "--old-key-lost", action="store_true", help="without that key, void and refund them"
    )
