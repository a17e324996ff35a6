"""Tell a slip from a mistake that a strategy card makes too."""

from collections.abc import Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.coach import strategy_cards
from games.engine import Cards
from games.lazy_solver import building_tables_once, solver_for, strategist_for
from games.odds.strategy.strategist import StrategyCard


class Cause(StrEnum):
    """Why a decision was not the best."""

    SLIP = auto()
    SHORT_CARD = auto()
    FULL_CARD = auto()  # and not the short one
    UNKNOWN = auto()  # as its column has no cards


class Verdict(NamedTuple):
    """A mistake's cause. A play that is worth exactly as much as a card's counts as the card's."""

    cause: Cause
    is_another_play: bool = False

    @property
    def words(self) -> str:
        return str(_WORDS.get(self, ""))


_WORDS = {
    Verdict(Cause.SLIP): _("A slip"),
    Verdict(Cause.SHORT_CARD): _("Played as the short card says"),
    Verdict(Cause.FULL_CARD): _("Played as the full card says"),
    Verdict(Cause.SHORT_CARD, is_another_play=True): _("As good as the short card’s play"),
    Verdict(Cause.FULL_CARD, is_another_play=True): _("As good as the full card’s play"),
}
_SIZES = {Cause.SHORT_CARD: "short", Cause.FULL_CARD: "full"}


def verdicts(
    game: str, hands: Sequence[Cards], played: Sequence[Any], table: Any, coins: int
) -> list[Verdict]:
    """Judge some mistakes by their column's cards, if those have been made."""
    if not (made := strategy_cards.ready(strategy_cards.key_of(game, table, coins))):
        return [Verdict(Cause.UNKNOWN)] * len(hands)
    found = [Verdict(Cause.SLIP)] * len(hands)
    own_worths = _worths(game, hands, played, table, coins)
    for cause, size in _SIZES.items():
        said = [_decision_of(game, made[size], cards) for cards in hands]
        for number, worth in enumerate(_worths(game, hands, said, table, coins)):
            if worth == own_worths[number] and found[number].cause is Cause.SLIP:
                found[number] = Verdict(cause, is_another_play=said[number] != played[number])
    return found


@lru_cache(maxsize=2048)  # a player's latest mistakes are mostly the same at their next visit
def _decision_of(game: str, card: StrategyCard, cards: Cards) -> Any:
    return strategist_for(game).follow(card, cards)[1]


def _worths(
    game: str, hands: Sequence[Cards], decisions: Sequence[Any], table: Any, coins: int
) -> list[int]:
    """Give what each decision gains over all the ways to end, in whole coins or antes."""
    solver = solver_for(game)
    gains = [int(net * coins) for net in solver.nets(table, coins)]
    with building_tables_once(f"grade {game}"):
        worths: list[int] = (solver.ways(hands, decisions) @ gains).tolist()
    return worths
