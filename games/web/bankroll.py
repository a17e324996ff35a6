"""The planner's page, which is open to everyone."""

from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.coach import planning
from games.lazy_solver import SolverBusy, solver_for
from games.planner.limits import ERROR, MOST_LINES_PLAYED
from games.typed_tables.tables import write_table
from games.web.bankroll_form import BankrollForm
from games.web.pages import chosen_game, live_context
from games.wording import as_percent, one_in, vocabulary

if TYPE_CHECKING:
    from games.planner.sitting import Sitting

MOST_BARS = 16
TRY_AGAIN_SECONDS = "3"


class Bar(NamedTuple):
    """The sittings that end with more than `above_cents`, and at most `up_to_cents`."""

    above_cents: int | None  # None for those that ran out
    up_to_cents: int | None  # None for the last bar, which has no end
    chance: float
    is_one_result: bool = False

    @property
    def percent(self) -> str:
        return as_percent(self.chance)


def page(request: HttpRequest) -> HttpResponse:
    rules = chosen_game(request)
    context = live_context(rules)
    live, typed = context["pay_table"].read(), request.GET.dict()
    form = BankrollForm(rules, live, typed)
    known = {
        name: urlencode({"balance": "$200"} | typed | {"table": write_table(rules, table)})
        for name, table in rules.known_tables.items()
    }
    context |= {"form": form, "known_tables": known, "most": MOST_LINES_PLAYED, "error": 1 / ERROR}
    try:
        context |= _answers(form, live) if form.is_valid() else {}
    except ValueError as reason:
        form.add_error(None, str(reason))
    except SolverBusy:
        response = render(request, "coach/bankroll.html", context | {"is_busy": True}, status=503)
        response["Retry-After"] = response["Refresh"] = TRY_AGAIN_SECONDS
        return response
    return render(request, "coach/bankroll.html", context)


def _answers(form: BankrollForm, live: Any) -> dict[str, Any]:
    rules, table, balance_cents = form.rules, *map(form.cleaned_data.get, ("table", "balance"))
    analysis, variance, sitting = planning.plan(
        rules.slug, table, form.wager, form.lines, balance_cents or 0, form.hands
    )
    figure, value = solver_for(rules.slug).quoted_figure(analysis.net)
    bars = _bars(sitting)
    return {
        "sitting": sitting,
        "chances": {
            name: as_percent(getattr(sitting, name)) for name in ("ruin", "ahead", "royal")
        },
        "needed": [(f"{risk:.0%}", cents) for risk, cents in sitting.needed_cents.items()],
        "cannot_start": (balance_cents or 0) < rules.full_stake_cents(form.wager) * form.lines,
        "mean_cents": round(sitting.mean_cents),
        "bet_cents": form.wager.cents * form.lines,
        "bars": bars,
        "tallest": max(bar.chance for bar in bars),
        "is_own_table": table != live,
        "table_name": rules.name_of_table(table),
        "figure": (figure.replace("_", " ").capitalize(), f"{float(value):.4%}"),
        "variance": variance,
        "unit": vocabulary(rules).unit,
        "endings": [
            (each.label, as_percent(each.ways / analysis.ways), one_in(each.ways, analysis.ways))
            for each in analysis.endings
        ],
    }


def _bars(sitting: "Sitting") -> list[Bar]:
    """Cut the results into round ranges that meet at zero, leaving out the far ends."""
    if sitting.ruin > 0.999:
        return [Bar(None, None, sitting.ruin)]
    low, high = (
        (sitting.result_at(sitting.ruin + share * (1 - sitting.ruin)) or 0) // sitting.step_cents
        for share in (0.0005, 0.99)
    )
    rounds = (digit * 10**power for power in count() for digit in (1, 2, 4))
    width = next(each for each in rounds if each * (MOST_BARS - 2) >= high - low)
    even, bars = -sitting.lowest_cents // sitting.step_cents, [Bar(None, None, sitting.ruin)]
    edge = (low - 1) // width * width
    while edge < high and even + edge + width < len(sitting.chances):
        chance = sitting.chances[max(0, even + edge + 1) : even + edge + width + 1].sum()
        above_cents = max(edge * sitting.step_cents, sitting.lowest_cents)
        bars.append(Bar(above_cents, (edge + width) * sitting.step_cents, chance, width == 1))
        edge += width
    rest = 1 - sitting.ruin - sitting.chances[: max(0, even + edge + 1)].sum()
    bars.append(Bar(edge * sitting.step_cents, None, rest))
    return [bar for bar in bars if bar.chance > ERROR]
