"""A tournament as JSON, for its API and for the pages that follow it."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone

from casino.common.api_fields import write_time
from games.tournaments import board, counting
from games.tournaments.board import BigHand, Board
from games.tournaments.models import Entry, Result, Stage, Tournament
from games.tournaments.standings import Standing
from games.web.kinds import web_game

SKILL_SHOWN = 20


def find(code: str) -> Tournament:
    return get_object_or_404(Tournament, code=code.lower())


def _standing(tournament: Tournament, shown: Board, row: Standing) -> dict[str, Any]:
    has_ended = shown.stage in (Stage.ENDED, Stage.FINAL)
    return {
        "number": row.number,
        "name": row.name,
        "place": row.place,
        "hands": row.hands,
        "hands_left": 0 if has_ended or row.has_left else tournament.hands - row.dealt,
        "score_cents": row.score_cents,
        "prize_cents": row.prize_cents if shown.stage is Stage.FINAL else row.prize_to_pay_cents,
    }


def _big_hand(tournament: Tournament, hand: BigHand) -> dict[str, Any]:
    return {
        "name": hand.name,
        "title": tournament.rules.labels.get(hand.category, hand.category),
        "cards": hand.cards.split(),
        "payout_cents": hand.payout_cents,
    }


def tournament_as_json(tournament: Tournament, shown: Board | None = None) -> dict[str, Any]:
    """Give what anyone may see. A page takes a board that is there, as it soon asks again."""
    shown = shown or board.of(tournament, most_seconds_old=2)
    return {
        "name": tournament.name,
        "game": tournament.game,
        "bet": web_game(tournament.rules).write_wager(tournament.wager),
        "hands": tournament.hands,
        "stage": shown.stage.value,
        "now": write_time(timezone.now()),
        "starts_at": tournament.starts_at and write_time(tournament.starts_at),
        "ends_at": tournament.ends_at and write_time(tournament.ends_at),
        "prizes_cents": tournament.prizes_cents,
        "last_number": shown.last_number,
        "standings": [_standing(tournament, shown, row) for row in shown.rows],
        "left": sorted(row.number for row in shown.rows if row.has_left),
        "skill": [
            {"name": row.name, "place": row.skill_place, "hands": row.hands}
            | {"cost_microcents": row.cost_microcents}
            for row in shown.by_skill[:SKILL_SHOWN]
        ],
        "big_hands": [_big_hand(tournament, each) for each in shown.big_hands],
    }


def entries_as_json(player_id: int, game: str) -> list[dict[str, Any]]:
    """Give a player's tournaments at a game, and those at any game that have lately ended."""
    current = counting.current_entries(player_id).filter(tournament__game=game)
    return [_entry(each) for each in (*current, *counting.latest_ended(player_id))]


def _entry(entry: Entry) -> dict[str, Any]:
    tournament = entry.tournament
    result = getattr(entry, "result", None)
    place = result.place if result and result.hands else None
    sharing = Result.objects.filter(entry__tournament=tournament, place=place or 0, hands__gt=0)
    return {
        "code": tournament.code,
        "name": tournament.name,
        "stage": tournament.stage.value,
        "bet_in_words": tournament.bet_in_words,
        "stake_cents": tournament.full_stake_cents,
        "hands_left": counting.hands_left(entry),
        "has_left": entry.has_left,
        "place": place,
        "is_joint": place is not None and sharing.count() > 1,
        "prize_cents": result.prize_cents if result else 0,
    }
