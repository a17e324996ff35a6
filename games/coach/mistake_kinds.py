"""A player's latest decisions, with their mistakes grouped by kind."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple, Self

from django.db.models import Q

from games.coach import practice
from games.coach.card_verdicts import Cause, Verdict, verdicts
from games.coach.models import Grade, format_cost
from games.coach.selectors import PlayerResult
from games.coach.wording.plays import name_mistake
from games.engine import GAMES, read_cards
from games.lazy_solver import best_decisions, strategist_for
from games.models import Hand, PayTable
from games.odds.strategy.plays import Kind, Play
from games.payouts.play_totals import MICRO

RECENT = (100, 1000)


class Decided(NamedTuple):
    game: str
    pay_table_id: int
    coins: int
    dealt: str
    dealer_cards: str
    decision: str
    cost_microcents: int

    @classmethod
    def of(cls, grade: Grade) -> Self:
        hand = grade.hand
        column = hand.game, hand.pay_table_id, hand.units
        return cls(*column, hand.dealt, hand.dealer_cards, hand.decision, grade.cost_microcents)


class Review(NamedTuple):
    """A mistake's kind of play, the kind that was best, and what the strategy cards say of it."""

    played: Play
    best: Play
    verdict: Verdict


class Share(NamedTuple):
    """The mistakes that have one cause."""

    cause: Cause
    times: int
    cost_microcents: int

    @property
    def cost(self) -> str:
        return format_cost(self.cost_microcents)


class MistakeKind(NamedTuple):
    game: str
    played: Play
    best: Play  # in the latest mistake of the kind
    times: int
    cost_microcents: int
    causes: tuple[Cause, ...] = ()  # of each mistake

    @property
    def times_by_the_short_card(self) -> int:
        return self.causes.count(Cause.SHORT_CARD)

    @property
    def times_by_the_full_card(self) -> int:
        return self.causes.count(Cause.FULL_CARD)

    @property
    def words(self) -> str:
        return name_mistake(GAMES[self.game], self.played, self.best)

    @property
    def topic(self) -> str:
        """The topic of the drill for this kind of mistake."""
        return practice.topic_of(self.game, self.best, self.played)

    @property
    def game_name(self) -> str:
        return GAMES[self.game].name

    @property
    def cost(self) -> str:
        return format_cost(self.cost_microcents)


def latest_decisions(
    player_id: int, unsaved: Sequence[Grade], since: datetime | None = None
) -> list[Decided]:
    """Give the player's own last thousand graded decisions, the newest first."""
    costs = {grade.pk: grade.cost_microcents for grade in unsaved}
    hands = Hand.objects.filter(
        Q(grade__isnull=False) | Q(pk__in=costs), player_id=player_id, finished_by_house=False
    )
    columns = "game", "pay_table", "units", "dealt", "dealer_cards", "decision"
    hands = hands.filter(dealt_at__gte=since) if since else hands
    rows = hands.order_by("-dealt_at").values_list("pk", "grade__cost_microcents", *columns)
    return [Decided._make((*row, costs.get(pk, cost))) for pk, cost, *row in rows[: RECENT[-1]]]


def result_of(decisions: Sequence[Decided]) -> PlayerResult:
    costs = [each.cost_microcents for each in decisions if each.cost_microcents]
    return PlayerResult(len(decisions), len(costs), mistakes_cents=-round(sum(costs) / MICRO))


def by_cause(decisions: Sequence[Decided], reviews: Mapping[Decided, Review]) -> list[Share]:
    """Split the mistakes among these decisions into slips, and plays that a card told them."""
    costs: dict[Cause, list[int]] = {cause: [] for cause in Cause}
    for mistake, found in _reviewed(decisions, reviews):
        costs[found.verdict.cause].append(mistake.cost_microcents)
    return [Share(cause, len(its), sum(its)) for cause, its in costs.items() if its]


def times_by_a_card(decisions: Sequence[Decided], reviews: Mapping[Decided, Review]) -> int:
    by_a_card = Cause.SHORT_CARD, Cause.FULL_CARD
    return sum(share.times for share in by_cause(decisions, reviews) if share.cause in by_a_card)


def by_kind(decisions: Sequence[Decided], reviews: Mapping[Decided, Review]) -> list[MistakeKind]:
    """Group the mistakes among these decisions, the costliest kind first."""
    kinds: dict[object, MistakeKind] = {}
    for mistake, (played, best, verdict) in _reviewed(decisions, reviews):
        # Throwing away a wild card is one kind of mistake, whatever was best.
        is_one_kind = played.kind is Kind.DISCARD_A_WILD_CARD and played != best
        key = mistake.game, played, None if is_one_kind else best
        kind = kinds.get(key, MistakeKind(mistake.game, played, best, 0, 0))
        kinds[key] = kind._replace(
            times=kind.times + 1,
            cost_microcents=kind.cost_microcents + mistake.cost_microcents,
            causes=(*kind.causes, verdict.cause),
        )
    return sorted(kinds.values(), key=lambda kind: -kind.cost_microcents)


def _reviewed(
    decisions: Sequence[Decided], reviews: Mapping[Decided, Review]
) -> Iterator[tuple[Decided, Review]]:
    return ((each, reviews[each]) for each in decisions if each in reviews)


def review(decisions: Sequence[Decided]) -> dict[Decided, Review]:
    """Review each mistake among these decisions, under its own pay table and column.

    Raises SolverBusy while another thread builds the solver's tables.
    """
    columns: defaultdict[tuple[int, int], list[Decided]] = defaultdict(list)
    for each in dict.fromkeys(decisions):
        if each.cost_microcents:
            columns[each.pay_table_id, each.coins].append(each)
    tables = PayTable.objects.in_bulk({pk for pk, _ in columns})
    reviews: dict[Decided, Review] = {}
    for (pk, coins), alike in columns.items():
        reviews.update(zip(alike, _review_column(tables[pk], coins, alike), strict=True))
    return reviews


def _review_column(pay_table: PayTable, coins: int, mistakes: list[Decided]) -> Iterator[Review]:
    game, table = pay_table.game, pay_table.read()
    rules, classify = GAMES[game], strategist_for(game).classify
    hands = [rules.visible_cards(read_cards(m.dealt), read_cards(m.dealer_cards)) for m in mistakes]
    played = [rules.read_decision(each.decision) for each in mistakes]
    bests = best_decisions(game, hands, table, coins)
    said = verdicts(game, hands, played, table, coins)
    return map(Review, map(classify, hands, played), map(classify, hands, bests), said)
