"""A tournament as JSON, for its API and for the pages that follow it."""

from typing import Any

from django.utils import timezone
from rest_framework import serializers

from core.api import Time, write_time
from games.kinds import web_game
from games.tournaments import board, selectors
from games.tournaments.board import BigHand, Board
from games.tournaments.models import Entry, Result, Stage, Tournament
from games.tournaments.standings import Standing
from games.translation import translated

SKILL_SHOWN = 20


class StandingSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(help_text="In order of entering, from 1.")
    name = serializers.CharField(
        help_text="The display name, or else “Player N”. One that looks like another ends in “(N)”."
    )
    place = serializers.IntegerField(help_text="Pages show none while `hands` is 0.")
    hands = serializers.IntegerField(help_text="Played to their end, in time.")
    hands_left = serializers.IntegerField(help_text="Still to be dealt.")
    score_cents = serializers.IntegerField(help_text="Side bets do not count.")
    prize_cents = serializers.IntegerField(help_text="Paid once the standings are final.")


class SkillSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    place = serializers.IntegerField(allow_null=True, help_text="Null until their last hand.")
    hands = serializers.IntegerField()
    cost_microcents = serializers.IntegerField(help_text="The expectation that they gave up.")


class BigHandSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField()
    cards = serializers.ListField(child=serializers.CharField())
    payout_cents = serializers.IntegerField(help_text="On every line. Side bets do not count.")


class TournamentSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    game = serializers.CharField()
    bet = serializers.DictField(
        child=serializers.IntegerField(), help_text="The fields to send with each deal."
    )
    hands = serializers.IntegerField()
    stage = serializers.ChoiceField([each.value for each in Stage])
    now = Time()
    starts_at = Time(allow_null=True)
    ends_at = Time(allow_null=True)
    prizes_cents = serializers.ListField(child=serializers.IntegerField())
    last_number = serializers.IntegerField(help_text="Of the latest entry that this answer knows.")
    standings = StandingSerializer(many=True)
    left = serializers.ListField(
        child=serializers.IntegerField(), help_text="The `number` of each entrant who has left."
    )
    skill = SkillSerializer(many=True, help_text=f"The first {SKILL_SHOWN}.")
    big_hands = BigHandSerializer(many=True)


class EnteredSerializer(TournamentSerializer):
    your_number = serializers.IntegerField(help_text="Your `number` in the standings.")


class OwnEntrySerializer(serializers.Serializer[Any]):
    your_number = serializers.IntegerField(allow_null=True, help_text="Null unless you are in.")
    warning = serializers.CharField(
        allow_blank=True, help_text="Until you enter: that your money may not cover the hands."
    )


def _standing(tournament: Tournament, shown: Board, row: Standing) -> dict[str, Any]:
    has_ended = shown.stage in (Stage.ENDED, Stage.FINAL)
    return {
        "number": row.number,
        "name": translated(row.name),
        "place": row.place,
        "hands": row.hands,
        "hands_left": 0 if has_ended or row.has_left else tournament.hands - row.dealt,
        "score_cents": row.score_cents,
        "prize_cents": row.prize_cents if shown.stage is Stage.FINAL else row.prize_to_pay_cents,
    }


def _big_hand(tournament: Tournament, hand: BigHand) -> dict[str, Any]:
    return {
        "name": translated(hand.name),
        "title": translated(tournament.rules.labels.get(hand.category, hand.category)),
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
            {"name": translated(row.name), "place": row.skill_place, "hands": row.hands}
            | {"cost_microcents": row.cost_microcents}
            for row in shown.by_skill[:SKILL_SHOWN]
        ],
        "big_hands": [_big_hand(tournament, each) for each in shown.big_hands],
    }


def entries_as_json(player_id: int, game: str) -> list[dict[str, Any]]:
    """Give a player's tournaments at a game, and those at any game that have lately ended."""
    current = selectors.current_entries(player_id).filter(tournament__game=game)
    return [_entry(each) for each in (*current, *selectors.latest_ended(player_id))]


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
        "hands_left": selectors.hands_left(entry),
        "has_left": entry.has_left,
        "place": place,
        "is_joint": place is not None and sharing.count() > 1,
        "prize_cents": result.prize_cents if result else 0,
    }
