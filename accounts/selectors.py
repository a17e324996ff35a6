"""Reading an account: its open games, its statement, and all that the site holds about it."""

from collections import ChainMap
from collections.abc import Iterable, Iterator
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple
from uuid import UUID

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.utils.translation import pgettext

from accounts import signals
from accounts.models import Transfer, User
from core import paging
from core.downloads import json_list, to_json

STATEMENT_COLUMNS = {
    "made_at": "transfer.made_at",
    "kind": "transfer.kind",
    "amount_cents": "transfer.amount_cents",
    "balance_after_cents": "transfer.balance_after_cents",
    "hand_id": "cause.hand_id",
    "game": "cause.game",
}
_ACCOUNT_FIELDS = (
    "id",
    "email",
    "time_zone",
    "language",
    "browser_language",
    "named_to",
    "is_name_locked",
    "date_joined",
    "last_login",
)
_EVENT_FIELDS = ("made_at", "action", "subject", "reason", "before", "after")


class Cause(NamedTuple):
    """The hand that made a transfer."""

    hand_id: UUID | None = None
    game: str | None = None
    game_name: str = ""


class StatementLine(NamedTuple):
    transfer: Transfer
    cause: Cause


def open_games(player_id: int) -> str:
    """Name the games in which a player has a hand to finish. It is empty if there are none."""
    answers = signals.ask(signals.asking_for_open_games, player_id=player_id)
    return pgettext("between the names of games", " and ").join(chain(*answers))


def statement_lines(transfers: list[Transfer]) -> list[StatementLine]:
    causes = ChainMap(*signals.ask(signals.describing_transfers, transfers=transfers))
    return [StatementLine(each, causes.get(each.key, Cause())) for each in transfers]


def personal_data(player: User, as_the_api_gives: dict[str, Any]) -> Iterator[str]:
    """Give all that is held on a player but secrets, as the parts of one JSON file."""
    account = _picked(player, _ACCOUNT_FIELDS) | as_the_api_gives
    yield f'{{"account": {to_json(account | {"suspended": player.wallet.is_suspended})}'
    for name, chunks in _personal_lists(player).items():
        yield f',\n"{name}": '
        yield from json_list(chunks)
    yield "}\n"


def _personal_lists(player: User) -> dict[str, Iterable[Iterable[object]]]:
    events = paging.chunks(player.events.all(), "made_at")
    transfers = paging.chunks(player.wallet.transfers.all(), "made_at")
    lists: dict[str, Iterable[Iterable[object]]] = {
        "addresses": [EmailAddress.objects.filter(user=player).values("email", "verified")],
        "second_factors": [Authenticator.objects.filter(user=player).values("type", "created_at")],
        "sign_ins": [
            UserSession.objects.filter(user=player).values("created_at", "ip", "user_agent")
        ],
        "tokens": [player.tokens.values("name", "made_at", "used_at")],
        "invitations": [player.admissions.values("invitation__made_at", "invitation__address")],
        "events": ([_picked(event, _EVENT_FIELDS) for event in chunk] for chunk in events),
        "transfers": (map(_as_a_row, statement_lines(chunk)) for chunk in transfers),
    }
    for more in signals.ask(signals.gathering_personal_data, player=player):
        lists |= more
    return lists


def _as_a_row(line: StatementLine) -> dict[str, Any]:
    return {name: attrgetter(path)(line) for name, path in STATEMENT_COLUMNS.items()}


def _picked(record: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}
