"""All that the site holds about a player, as one JSON file. It leaves out only secrets."""

from collections.abc import Iterable, Iterator
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.http import StreamingHttpResponse
from django.utils import translation

from accounts.models import User
from accounts.player_pages import PlayerRequest, player_download
from casino.common import paging
from casino.common.downloads import download, json_list, to_json
from casino.player import statement
from casino.player.api import MeSerializer
from games import play
from games.coach.models import Question, StoredCards
from games.sharing.models import SharedHand
from games.tournaments.standings import KEPT
from games.web.kinds import ended_hands, own_hands_as_json

_ACCOUNT = ("id", "email", "time_zone", "date_joined", "last_login")
_ENTRY = (
    *("entered_at", "chosen_at", "departure__left_at", "removed_for", "final_name"),
    *(f"result__{name}" for name in KEPT),
)
_QUIZ = ("id", "game", "kind", "topic", "begun_at", "tried", "right")
_EVENT = ("made_at", "action", "subject", "reason", "before", "after")


@player_download("account")
def download_all(request: PlayerRequest) -> StreamingHttpResponse:
    return download("my-casino-data.json", "application/json", _parts(request.user))


def _parts(player: User) -> Iterator[str]:
    with translation.override(None):  # an export is the same in every language
        account = _picked(player, _ACCOUNT) | MeSerializer(player.wallet).data
    yield f'{{"account": {to_json(account | {"suspended": player.wallet.is_suspended})}'
    for name, chunks in _lists(player).items():
        yield f',\n"{name}": '
        yield from json_list(chunks)
    yield "}\n"


def _lists(player: User) -> dict[str, Iterable[Iterable[object]]]:
    events = paging.chunks(player.events.all(), "made_at")
    transfers = paging.chunks(player.wallet.transfers.all(), "made_at")
    answered = Question.objects.filter(quiz__player=player).exclude(is_right=None)
    own_tables = StoredCards.objects.filter(asked_by=player)
    return {
        "addresses": [EmailAddress.objects.filter(user=player).values("email", "verified")],
        "second_factors": [Authenticator.objects.filter(user=player).values("type", "created_at")],
        "sign_ins": [
            UserSession.objects.filter(user=player).values("created_at", "ip", "user_agent")
        ],
        "tokens": [player.tokens.values("name", "made_at", "used_at")],
        "quizzes": [player.quizzes.values(*_QUIZ)],
        "quiz_answers": [answered.values("quiz", "number", "cards", "decision", "is_right")],
        "own_pay_tables": [own_tables.values("game", "terms", "coins", "asked_at")],
        "tournaments": [player.entries.values("tournament__name", *_ENTRY)],
        "shared_hands": [SharedHand.objects.filter(hand__player=player).values("hand", "token")],
        "events": ([_picked(event, _EVENT) for event in chunk] for chunk in events),
        "transfers": ([line._asdict() for line in statement.lines(chunk)] for chunk in transfers),
        "open_hands": [own_hands_as_json([*play.open_hands(player.pk).values()])],
        "hands": ended_hands(player.pk),
    }


def _picked(record: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}
