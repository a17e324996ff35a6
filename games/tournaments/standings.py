"""A tournament's standings: ranked from its entrants' scores, and as stored once final."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from games.tournaments import names, scores
from games.tournaments.models import Result, Score, Tournament

# What a `Result` keeps of a `Standing`.
RESULT_FIELDS = ("place", "hands", "score_cents", "prize_cents", "skill_place", "cost_microcents")
_SCORE_FIELDS = [each.name for each in Score._meta.concrete_fields if not each.primary_key]


@dataclass(slots=True)
class Standing:
    entry_id: int
    player_id: int
    number: int
    display_name: str
    is_closed: bool
    is_barred: bool  # from playing: suspended, or closed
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
    hands_graded: int = 0  # of `hands`, those that are in `cost_microcents`
    big_win_at: datetime | None = None

    @property
    def earned_place(self) -> int | None:
        return self.place if self.hands else None

    @property
    def is_suspended(self) -> bool:
        return self.is_barred and not self.is_closed

    @property
    def prize_to_pay_cents(self) -> int:
        return 0 if self.is_closed else self.prize_cents


def from_the_hands(tournament: Tournament) -> list[Standing]:
    """Rank the entrants by their hands alone, with no use of the scores that are kept."""
    entries = tournament.entries.filter(removed_for="")
    return rank(tournament, [scores.count(entry).score for entry in entries])


def rank(tournament: Tournament, counted: Iterable[Score]) -> list[Standing]:
    """Rank the entrants by some scores. Ties go in order of entry, but those with no hands last."""
    of_entry = {
        score.pk: {name: getattr(score, name) for name in _SCORE_FIELDS} for score in counted
    }
    entries = tournament.entries.filter(removed_for="").order_by("number")
    of_the_player = "player__display_name", "player__is_active", "player__wallet__is_suspended"
    found = entries.values_list("pk", "player", "number", *of_the_player, "departure")
    rows = [
        Standing(
            pk, player_id, number, name, not is_active, barred, bool(left), **of_entry.get(pk, {})
        )
        for pk, player_id, number, name, is_active, barred, left in found
    ]
    _give_names(rows)
    rows.sort(key=lambda row: (-row.score_cents, not row.hands))
    for row, place in zip(rows, number_places([row.score_cents for row in rows]), strict=True):
        row.place = place
    players = [row for row in rows if row.hands]  # a prize takes at least one hand
    shares = share_out(tournament.prizes_cents, [row.score_cents for row in players])
    for row, cents in zip(players, shares, strict=True):
        row.prize_cents = cents
    _rank_by_skill(tournament, rows)
    return rows


def _rank_by_skill(tournament: Tournament, rows: list[Standing]) -> None:
    """Place those who played every hand themselves, once all are graded."""
    done = [row for row in rows if row.own_hands == row.hands_graded == tournament.hands]
    done.sort(key=lambda row: row.cost_microcents)
    for row, place in zip(done, number_places([row.cost_microcents for row in done]), strict=True):
        row.skill_place = place


def final(tournament: Tournament) -> list[Standing]:
    results = Result.objects.filter(entry__tournament=tournament)
    results = results.select_related("entry__player__wallet", "entry__departure")
    rows = [
        Standing(
            entry_id=each.entry.pk,
            player_id=each.entry.player_id,
            number=each.entry.number,
            display_name=each.entry.final_name,
            is_closed=not each.entry.player.is_active,
            is_barred=each.entry.player.wallet.is_suspended,
            has_left=each.entry.has_left,
            **{name: getattr(each, name) for name in RESULT_FIELDS},
        )
        for each in results
    ]
    rows.sort(key=lambda row: (row.place, not row.hands, row.number))
    _give_names(rows)
    return rows


def _give_names(rows: list[Standing]) -> None:
    shown = names.on_the_board(
        {row.number: "" if row.is_barred else row.display_name for row in rows}
    )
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
