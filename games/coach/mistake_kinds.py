"""A player's latest decisions, with their mistakes grouped by kind."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from games.coach import topics
from games.coach.models import format_cost
from games.coach.player_results import PlayerResult
from games.engine import GAMES, read_cards
from games.lazy_solver import building_tables_once, strategist_for
from games.models import Hand, PayTable
from games.reporting.play_totals import MICRO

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
    words: str
    topic: str  # of the drill for it
    times: int
    cost_microcents: int

    @property
    def game_name(self) -> str:
        return GAMES[self.game].name

    @property
    def cost(self) -> str:
        return format_cost(self.cost_microcents)


def latest_decisions(player_id: int, since: datetime | None = None) -> list[Decided]:
    """Give the player's own last thousand graded decisions, the newest first."""
    hands = Hand.objects.filter(player_id=player_id, grade__isnull=False, finished_by_house=False)
    columns = "game", "pay_table", "units", "dealt", "dealer_cards", "decision"
    hands = hands.filter(dealt_at__gte=since) if since else hands
    rows = hands.order_by("-dealt_at").values_list(*columns, "grade__cost_microcents")
    return [*map(Decided._make, rows[: RECENT[-1]])]


def result_of(decisions: Sequence[Decided]) -> PlayerResult:
    costs = [each.cost_microcents for each in decisions if each.cost_microcents]
    return PlayerResult(len(decisions), len(costs), mistakes_cents=-round(sum(costs) / MICRO))


def by_kind(decisions: Sequence[Decided]) -> list[MistakeKind]:
    """Group the mistakes among these decisions, the costliest kind first."""
    costs: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    drills: dict[tuple[str, str], str] = {}
    for mistake, played, best in _named([each for each in decisions if each.cost_microcents]):
        key = mistake.game, strategist_for(mistake.game).describe_mistake(played, best)
        costs[key].append(mistake.cost_microcents)
        drills.setdefault(key, topics.code_for(best, played))
    kinds = [MistakeKind(*key, drills[key], len(each), sum(each)) for key, each in costs.items()]
    return sorted(kinds, key=lambda kind: -kind.cost_microcents)


def _named(mistakes: list[Decided]) -> Iterator[tuple[Decided, str, str]]:
    """Give each mistake with the names of what was played, and of the best play."""
    columns: defaultdict[tuple[int, int], list[Decided]] = defaultdict(list)
    for each in mistakes:
        columns[each.pay_table_id, each.coins].append(each)
    tables = PayTable.objects.in_bulk({pk for pk, _ in columns})
    for (pk, coins), alike in columns.items():
        rules, strategist = GAMES[tables[pk].game], strategist_for(tables[pk].game)
        hands = [
            rules.visible_cards(read_cards(m.dealt), read_cards(m.dealer_cards)) for m in alike
        ]
        with building_tables_once(f"grade {rules.slug}"):
            bests = strategist.solver.best_decisions(hands, tables[pk].read(), coins)
        for mistake, cards, best in zip(alike, hands, bests, strict=True):
            played = rules.read_decision(mistake.decision)
            yield mistake, strategist.name(cards, played), strategist.name(cards, best)
