"""A tournament's standings: worked out from its hands until they are final, and then as stored."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any

from django.db.models import Count, F, Max, Q, Sum

from games.tournaments import names, selectors
from games.tournaments.models import Result, Tournament

# What a `Result` keeps of a `Standing`.
RESULT_FIELDS = ("place", "hands", "score_cents", "prize_cents", "skill_place", "cost_microcents")


@dataclass(slots=True)
class Standing:
    entry_id: int
    player_id: int
    number: int
    display_name: str
    is_closed: bool
    has_left: bool
    name: str = ""  # as the boards show it
    place: int = 1
    hands: int = 0  # played to their end, in time
    score_cents: int = 0
    prize_cents: int = 0
    skill_place: int | None = None
    cost_microcents: int = 0
    # The rest is not kept once the standings are final.
    dealt: int = 0
    own_hands: int = 0  # of `hands`, those that the house did not finish
    last_dealt_at: datetime | None = None
    graded_until: datetime | None = None

    @property
    def prize_to_pay_cents(self) -> int:
        return 0 if self.is_closed else self.prize_cents


def by_winnings(tournament: Tournament) -> list[Standing]:
    """Rank the entrants from their hands. Those who tie are in the order in which they entered.

    A score is all that was paid, plus whatever a hand could still have staked, such as a folded
    hand's two antes. It leaves out the side bet, which not every entrant places.
    `cost_microcents` has only the hands that are already graded.
    """
    played = selectors.settled_in_time(tournament)
    sums: Any = selectors.turns(tournament).values("player").order_by()
    sums = sums.annotate(
        dealt=Count("pk"),
        hands=Count("pk", filter=played),
        own_hands=Count("pk", filter=played & Q(finished_by_house=False)),
        score_cents=Sum(
            F("payout_cents") - F("stake_cents") + tournament.full_stake_cents,
            filter=played,
            default=0,
        ),
        cost_microcents=Sum("grade__cost_microcents", filter=played, default=0),
        last_dealt_at=Max("dealt_at"),
        graded_until=Max("ended_at", filter=Q(is_graded=True)),
    )
    of_player = {row.pop("player"): row for row in sums}
    entries = tournament.entries.filter(removed_for="").order_by("number")
    columns = "pk", "player", "number", "player__display_name", "player__is_active", "departure"
    rows = [
        Standing(
            pk, player_id, number, name, not is_active, bool(left), **of_player.get(player_id, {})
        )
        for pk, player_id, number, name, is_active, left in entries.values_list(*columns)
    ]
    _give_names(rows)
    rows.sort(key=lambda row: -row.score_cents)
    for row, place in zip(rows, number_places([row.score_cents for row in rows]), strict=True):
        row.place = place
    players = [row for row in rows if row.hands]  # a prize takes at least one hand
    shares = share_out(tournament.prizes_cents, [row.score_cents for row in players])
    for row, cents in zip(players, shares, strict=True):
        row.prize_cents = cents
    return rows


def rank_by_skill(tournament: Tournament, rows: list[Standing], more_costs: Counter[int]) -> None:
    """Place those who played every hand themselves. `more_costs` is of their ungraded hands."""
    for row in rows:
        row.cost_microcents += more_costs[row.player_id]
    done = [row for row in rows if row.own_hands == tournament.hands]
    done.sort(key=lambda row: row.cost_microcents)
    for row, place in zip(done, number_places([row.cost_microcents for row in done]), strict=True):
        row.skill_place = place


def final(tournament: Tournament) -> list[Standing]:
    results = Result.objects.filter(entry__tournament=tournament)
    results = results.select_related("entry__player", "entry__departure")
    rows = [
        Standing(
            entry_id=each.entry.pk,
            player_id=each.entry.player_id,
            number=each.entry.number,
            display_name=each.entry.final_name,
            is_closed=not each.entry.player.is_active,
            has_left=each.entry.has_left,
            **{name: getattr(each, name) for name in RESULT_FIELDS},
        )
        for each in results.order_by("place", "entry__number")
    ]
    _give_names(rows)
    return rows


def _give_names(rows: list[Standing]) -> None:
    shown = names.on_the_board({row.number: row.display_name for row in rows})
    for row in rows:
        row.name = shown[row.number]


def number_places(ranked_scores: Sequence[int]) -> list[int]:
    """Give each of some scores, the best first, its place. Equal scores share one: 1, 2, 2, 4."""
    first: dict[int, int] = {}
    return [first.setdefault(score, place) for place, score in enumerate(ranked_scores, start=1)]


def share_out(prizes_cents: Sequence[int], ranked_scores: Sequence[int]) -> list[int]:
    """Give each score its prize. Those who tie split their places' prizes, any odd cent first."""
    shares: list[int] = []
    for _, tied in groupby(ranked_scores):
        count, taken = len([*tied]), len(shares)
        each, odd = divmod(sum(prizes_cents[taken : taken + count]), count)
        shares += [each + (turn < odd) for turn in range(count)]
    return shares
