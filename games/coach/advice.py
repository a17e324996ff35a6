"""Advice on a hand. It is given only the cards that the player could see when deciding."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from games.coach import reasons
from games.engine import GAMES, Cards, read_cards
from games.lazy_solver import building_tables_once, solver_for
from games.models import Hand, State
from games.wording import describe_decision


def on_cards(
    game: str, cards: Cards, table: Any, coins: int, with_reasons: bool = False
) -> dict[str, Any]:
    with building_tables_once(f"advise {game}"):
        solver = solver_for(game)
        advice = solver.advise(cards, table, coins)
    answer = solver.advice_as_json(cards, advice)
    if with_reasons:
        answer["reasons"] = reasons.for_advice(game, cards, table, coins, advice)
    return answer


def on_hand(
    player_id: int,
    hand_id: UUID,
    with_reasons: bool = False,
    if_open: Callable[[int, str], None] | None = None,
) -> dict[str, Any]:
    """Advise on one of a player's hands, under the hand's own pay table.

    Raises Hand.DoesNotExist unless the hand is this player's. If it is still open, `if_open` is
    first called with the player and the game, and may refuse.
    """
    hands = Hand.objects.values_list(
        "player", "state", "game", "dealt", "dealer_cards", "units", "pay_table__terms"
    )
    owner_id, state, game, dealt, dealer_cards, coins, terms = hands.get(pk=hand_id)
    if owner_id != player_id:
        raise Hand.DoesNotExist
    if if_open and state == State.OPEN:
        if_open(player_id, game)
    rules = GAMES[game]
    cards = rules.visible_cards(read_cards(dealt), read_cards(dealer_cards))
    return on_cards(game, cards, rules.read_table(terms), coins, with_reasons)


def describe_play(hand: Hand) -> dict[str, str]:
    """Put into words what was `played`, what was `best`, and any dealer's `up_card`."""
    solver, symbols = solver_for(hand.game), [card.symbol for card in hand.visible_cards]
    best = solver.advise(hand.visible_cards, hand.pay_table.read(), hand.units).best.decision
    words = {
        "up_card": "".join(card.symbol for card in read_cards(hand.dealer_cards)[:1]),
        "best": describe_decision(best, symbols),
    }
    if hand.decision:
        words["played"] = describe_decision(hand.rules.read_decision(hand.decision), symbols)
    return words
