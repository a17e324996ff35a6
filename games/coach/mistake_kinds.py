"""A player's latest decisions, with their mistakes grouped by kind."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from games.coach import practice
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


class MistakeKind(NamedTuple):
    game: str
    played: Play
    best: Play  # in the latest mistake of the kind
    times: int
    cost_microcents: int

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


def by_kind(decisions: Sequence[Decided]) -> list[MistakeKind]:
    """Group the mistakes among these decisions, the costliest kind first."""
    kinds: dict[object, MistakeKind] = {}
    for mistake, played, best in _classified([each for each in decisions if each.cost_microcents]):
        # Throwing away a wild card is one kind of mistake, whatever was best.
        is_one_kind = played.kind is Kind.DISCARD_A_WILD_CARD and played != best
        key = mistake.game, played, None if is_one_kind else best
        kind = kinds.get(key, MistakeKind(mistake.game, played, best, 0, 0))
        cost_microcents = kind.cost_microcents + mistake.cost_microcents
        kinds[key] = kind._replace(times=kind.times + 1, cost_microcents=cost_microcents)
    return sorted(kinds.values(), key=lambda kind: -kind.cost_microcents)


def _classified(mistakes: list[Decided]) -> Iterator[tuple[Decided, Play, Play]]:
    """Give each mistake with the kind of play that was made, and the kind that was best."""
    columns: defaultdict[tuple[int, int], list[Decided]] = defaultdict(list)
    for each in mistakes:
        columns[each.pay_table_id, each.coins].append(each)
    tables = PayTable.objects.in_bulk({pk for pk, _ in columns})
    for (pk, coins), alike in columns.items():
        rules, strategist = GAMES[tables[pk].game], strategist_for(tables[pk].game)
        hands = [
            rules.visible_cards(read_cards(m.dealt), read_cards(m.dealer_cards)) for m in alike
        ]
        bests = best_decisions(rules.slug, hands, tables[pk].read(), coins)
        for mistake, cards, best in zip(alike, hands, bests, strict=True):
            played = rules.read_decision(mistake.decision)
            yield mistake, strategist.classify(cards, played), strategist.classify(cards, best)
