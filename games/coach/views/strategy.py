"""The pages of strategy cards."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from accounts.access import PlayerRequest, player_page
from accounts.refusals import CannotBeDone
from core.http import try_again_soon
from games.coach import strategy_cards
from games.coach.forms import TableField
from games.coach.models import StoredCards
from games.coach.wording.steps import describe_notes, describe_step, section_heading
from games.engine import Rules, read_cards
from games.lazy_solver import solver_for
from games.models import Game
from games.odds.pasted_tables import MAX_CHARACTERS, labelled_prizes
from games.odds.strategy.strategist import CardStep
from games.views import live_context
from games.wording import describe_decision


def page(request: HttpRequest, rules: Rules[Any, Any]) -> HttpResponse:
    context, solver = live_context(rules), solver_for(rules.slug)
    table, coins = context["pay_table"].read(), _coins(rules, request.GET.get("coins"))
    live_keys = {each: strategy_cards.key_of(rules.slug, table, each) for each in rules.columns}
    if key := request.GET.get("card"):
        stored = get_object_or_404(StoredCards, key=key.replace("\0", ""), game=rules.slug)
        if key not in live_keys.values():
            table, context["is_another_table"] = rules.read_table(stored.terms), True
    else:
        key = strategy_cards.ask_for(rules.slug, table, coins)
    keys = {each: strategy_cards.key_of(rules.slug, table, each) for each in rules.columns}
    size = "short" if request.GET.get("size") == "short" else "full"
    context |= {
        "key": key,
        "size": size,
        "table_name": rules.name_of_table(table),
        "prizes_as_read": labelled_prizes(rules, table),
        "columns": [each for each in rules.columns if keys[each] == key],
        "other_column": max((each for each in rules.columns if keys[each] != key), default=None),
    }
    if not (cards := strategy_cards.ready(key)):
        context["failed"] = failed = strategy_cards.failed().filter(key=key).first()
        response = render(request, "coach/strategy.html", context)
        return response if failed else try_again_soon(request, response)
    (figure, value), (_, best) = map(solver.quoted_figure, (cards[size].net, cards[size].best_net))
    context |= {
        "card": cards[size],
        "has_two_sizes": cards["short"].steps != cards["full"].steps,
        "steps": [_step_context(rules, *each) for each in enumerate(cards[size].steps, start=1)],
        "notes": describe_notes(rules, cards[size]),
        "figure": figure,
        "exactly": value,
        "percents": [f"{float(each):.4%}" for each in (value, best)],
    }
    return render(request, "coach/strategy.html", context)


def _coins(rules: Rules[Any, Any], typed: str | None) -> int:
    return next((each for each in rules.columns if str(each) == typed), rules.columns[-1])


def _step_context(rules: Rules[Any, Any], number: int, step: CardStep) -> dict[str, Any]:
    cards, decision = read_cards(step.example), rules.read_decision(step.example_decision)
    held = getattr(decision, "places", range(len(cards)))
    # The cards held come first, so that the eye finds them.
    example = sorted(((card, at in held) for at, card in enumerate(cards)), key=lambda c: not c[1])
    symbols = [card.symbol for card in cards]
    spoken = {"cards": " ".join(symbols), "decision": describe_decision(decision, symbols)}
    return {
        "number": number,
        "wild": step.wild,
        "section": section_heading(rules, step.wild),
        "words": describe_step(rules, step),
        "example": example,
        "spoken": gettext("For example, %(cards)s: %(decision)s") % spoken,
    }


@require_POST
@player_page
def for_own_table(request: PlayerRequest, rules: Rules[Any, Any]) -> HttpResponse:
    field = TableField(rules, Game.live_table(rules.slug).read())
    coins = _coins(rules, request.POST.get("coins"))
    try:
        table = field.clean(request.POST.get("table"))
        key = strategy_cards.ask_for_own_table(request.user, rules.slug, table, coins)
    except forms.ValidationError:
        pass  # the planner says what is wrong, beside the table
    except (CannotBeDone, ValueError) as refusal:
        messages.error(request, str(refusal))
    else:
        return redirect(f"{reverse(f'{rules.slug}-strategy')}?card={key}")
    typed = request.POST.get("table", "")[: MAX_CHARACTERS + 1]
    again = {"game": rules.slug, "coins": coins, "table": typed}
    return redirect(reverse("bankroll", query=again))
