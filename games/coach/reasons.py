"""Why a play is best, in the words of the strategy card."""

from typing import TYPE_CHECKING, Any

from django.urls import reverse

from games.coach import strategy_cards
from games.engine import Cards
from games.lazy_solver import strategist_for

if TYPE_CHECKING:
    from games.solver import Advice


def for_advice(game: str, cards: Cards, table: Any, coins: int, advice: "Advice") -> dict[str, Any]:
    """Name each choice, and say what the full card does. `card` is None until that is made."""
    strategist, key = strategist_for(game), strategy_cards.ask_for(game, table, coins)
    names = [strategist.name(cards, choice.decision) for choice in advice.choices]
    if not (made := strategy_cards.ready(key)):
        return {"names": names, "card": None}
    number, usual = strategist.follow(made["full"], cards)
    short_number, simple = strategist.follow(made["short"], cards)
    place, short_place = map([choice.decision for choice in advice.choices].index, (usual, simple))
    is_exception = advice.choices[place].ev != advice.best.ev
    why = is_exception and strategist.why_not(cards, table, coins, usual, advice.best.decision)
    card = {
        "step": number,
        "text": made["full"].steps[number - 1].text,
        "url": f"{reverse(f'{game}-strategy')}?card={key}#step-{number}",
        "choice": place,
        "is_exception": is_exception,
        "why": why or "",
        "short_step": short_number if made["short"].steps != made["full"].steps else None,
        "short_choice": short_place,
    }
    return {"names": names, "card": card}
