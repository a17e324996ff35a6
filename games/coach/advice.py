"""Advice on a hand. It is given only the cards that the player could see when deciding."""

from typing import TYPE_CHECKING, Any

from django.urls import reverse

from games.coach import strategy_cards
from games.coach.wording.plays import explain_penalty, name_play
from games.coach.wording.steps import quote_step
from games.engine import GAMES, Cards, read_cards
from games.lazy_solver import advise, solver_for, strategist_for
from games.models import Hand
from games.my_machines.models import OwnMachine
from games.wording import describe_decision

if TYPE_CHECKING:
    from games.solver import Advice


def on_cards(
    game: str,
    cards: Cards,
    table: Any,
    coins: int,
    with_reasons: bool = False,
    machine: OwnMachine | None = None,
) -> dict[str, Any]:
    """Give the advice as the API writes it. `machine` is the player's that has this table."""
    advice = advise(game, cards, table, coins)
    answer = solver_for(game).advice_as_json(cards, advice)
    if with_reasons:
        answer["reasons"] = _reasons(game, cards, table, coins, advice, machine)
    return answer


def on_hand(hand: Hand, with_reasons: bool = False) -> dict[str, Any]:
    """Advise on a hand's deal, under the hand's own pay table."""
    return on_cards(hand.game, hand.visible_cards, hand.pay_table.read(), hand.units, with_reasons)


def _reasons(
    game: str, cards: Cards, table: Any, coins: int, advice: "Advice", machine: OwnMachine | None
) -> dict[str, Any]:
    """Name each choice, and say what the full card does. `card` is None until that is made."""
    rules, strategist = GAMES[game], strategist_for(game)
    decisions = [choice.decision for choice in advice.choices]
    names = [name_play(rules, strategist.classify(cards, decision)) for decision in decisions]
    key = strategy_cards.ask(game, table, coins, machine).key
    if not (made := strategy_cards.ready(key)):
        return {"names": names, "card": None}
    number, usual = strategist.follow(made["full"], cards)
    short_number, simple = strategist.follow(made["short"], cards)
    is_exception = advice.choices[decisions.index(usual)].ev != advice.best.ev
    penalty = is_exception and strategist.penalty_card(cards, table, coins, usual, decisions[0])
    which: dict[str, Any] = {"card": key}
    if machine and machine.table == table:
        which = {"machine": machine.pk, "coins": coins}
    card = {
        "step": number,
        "text": quote_step(rules, made["full"].steps[number - 1]),
        "url": reverse(f"{game}-strategy", query=which, fragment=f"step-{number}"),
        "choice": decisions.index(usual),
        "is_exception": is_exception,
        "why": explain_penalty(penalty) if penalty else "",
        "short_step": short_number if made["short"].steps != made["full"].steps else None,
        "short_choice": decisions.index(simple),
    }
    return {"names": names, "card": card}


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
