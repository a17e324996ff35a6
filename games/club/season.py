"""The season's table: points for places in the confirmed tournaments of a calendar quarter."""

from collections import defaultdict
from datetime import date, timedelta
from heapq import nlargest
from typing import NamedTuple, Self

from accounts.models import User
from core import gaming_day
from games.tournaments.models import Result
from games.tournaments.standings import number_places

POINTS = (10, 8, 6, 5, 4, 3, 2, 1)  # by place
BEST_RESULTS = 5  # that count, so that coming more often is not enough to lead


class Season(NamedTuple):
    first_day: date

    @classmethod
    def of(cls, day: date) -> Self:
        return cls(date(day.year, day.month - (day.month - 1) % 3, 1))

    @property
    def last_day(self) -> date:
        return self.of(self.first_day + timedelta(days=100)).first_day - timedelta(days=1)

    @property
    def previous(self) -> Self:
        return self.of(self.first_day - timedelta(days=1))


class Row(NamedTuple):
    place: int
    player: User
    points: int
    wins: int


def table(season: Season) -> list[Row]:
    """Rank those with a point, unless suspended or closed. Equal points share a place."""
    results = Result.objects.filter(
        entry__tournament__ends_at__gte=gaming_day.moment(season.first_day),
        entry__tournament__ends_at__lt=gaming_day.moment(season.last_day + timedelta(days=1)),
        entry__player__wallet__is_suspended=False,
        hands__gt=0,
        place__lte=len(POINTS),
    )
    places = defaultdict(list)
    for player_id, place in results.values_list("entry__player", "place"):
        places[player_id].append(place)
    points = {
        player_id: sum(nlargest(BEST_RESULTS, (POINTS[place - 1] for place in own)))
        for player_id, own in places.items()
    }
    ranked = sorted(points, key=lambda pk: (-points[pk], -places[pk].count(1), pk))
    players = User.objects.select_related("wallet").in_bulk(ranked)
    return [
        Row(place, players[pk], points[pk], places[pk].count(1))
        for place, pk in zip(number_places([points[pk] for pk in ranked]), ranked, strict=True)
    ]
