"""A tournament as JSON, for its API and for the pages that follow it."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from casino.common.api_fields import Time
from games.tournaments import board, entering
from games.tournaments.models import Tournament
from games.tournaments.standings import Standing
from games.web.kinds import web_game

SKILL_SHOWN = 20
_time = Time().to_representation


def find(code: str) -> Tournament:
    return get_object_or_404(Tournament, code=code.lower())


def _standing(row: Standing) -> dict[str, Any]:
    return {
        "name": row.name,
        "place": row.place,
        "hands": row.hands,
        "score_cents": row.score_cents,
        "prize_cents": row.prize_cents,
    }


def tournament_as_json(tournament: Tournament, viewer: object) -> dict[str, Any]:
    """Every phone in a room asks for this, so it is written out with no serializer."""
    shown, player = board.of(tournament), viewer if isinstance(viewer, User) else None
    own = next((row for row in shown.rows if player and row.player_id == player.pk), None)
    may_enter = player and not own and not tournament.has_ended
    return {
        "name": tournament.name,
        "game": tournament.game,
        "bet": web_game(tournament.rules).write_wager(tournament.wager, tournament.lines),
        "hands": tournament.hands,
        "stage": shown.version[1].value,
        "now": _time(timezone.now()),
        "starts_at": tournament.starts_at and _time(tournament.starts_at),
        "ends_at": tournament.ends_at and _time(tournament.ends_at),
        "prizes_cents": tournament.prizes_cents,
        "standings": [*map(_standing, shown.rows)],
        "skill": [
            {"name": r.name, "place": r.skill_place, "hands": r.hands}
            | {"cost_microcents": r.cost_microcents}
            for r in shown.by_skill[:SKILL_SHOWN]
        ],
        "big_hands": [each._asdict() | {"cards": each.cards.split()} for each in shown.big_hands],
        "you": own and _own(tournament, own),
        "warning": entering.warning(tournament, player.wallet) if player and may_enter else "",
    }


def _own(tournament: Tournament, row: Standing) -> dict[str, Any]:
    left = 0 if tournament.has_ended else tournament.hands - row.dealt
    return _standing(row) | {"hands_left": left}
