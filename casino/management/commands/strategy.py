import json
from fractions import Fraction
from itertools import groupby
from typing import Any

from django.core.management import CommandParser
from rich import box
from rich.console import Console
from rich.table import Column, Table

from casino.management.base import CasinoCommand
from casino.management.solver_arguments import add_shared_arguments, chosen_table, make_card
from games.coach.wording.steps import describe_notes, describe_step, quote_step, section_heading
from games.engine import Rules, read_cards
from games.engine.draw_poker import Machine
from games.odds.strategy.strategist import StrategyCard, WorstHand
from games.solver import Solver
from games.wording import describe_decision, name_figure


class Command(CasinoCommand):
    help = "Make a game's strategy card, with the exact return of following it."

    def add_arguments(self, parser: CommandParser) -> None:
        add_shared_arguments(parser)
        parser.add_argument("--short", action="store_true", help="the card to learn first")

    def handle(self, *args: Any, **options: Any) -> None:
        solver, size = options["solver"], "short" if options["short"] else "full"
        rules = solver.rules
        table, understood = chosen_table(rules, options)
        card = make_card(rules, table, options["coins"], size)
        assert card.agreement is not None  # as it is of every card that is newly made
        (figure, value), (_, best) = map(solver.quoted_figure, (card.net, card.best_net))

        if options["json"]:
            steps = [
                {
                    "text": quote_step(rules, step),
                    "example": step.example.split(),
                    "rule": step.rule,
                }
                | solver.decision_as_json(rules.read_decision(step.example_decision))
                for step in card.steps
            ]
            answer = {
                "steps": steps,
                "notes": describe_notes(rules, card),
                figure: exactly(value),
                "percent": float(100 * value),
                "best_play": exactly(best),
                "agreement": exactly(card.agreement),
                "worst": card.worst and worst_as_json(solver, card.worst),
                "pay_table": rules.write_table(table),
            }
            self.stdout.write(json.dumps(answer, indent=2))
            return
        console = Console(highlight=False, markup=False)
        console.print(
            *understood, f"{rules.name_of_table(table) or rules.name}: the {size} card", sep="\n"
        )
        console.print(steps_table(rules, card), *describe_notes(rules, card), sep="\n")
        name = name_figure(figure)
        console.print(f"\n{name} by this card: {float(value):.4%}, exactly {value}")
        console.print(f"{name} with best play: {float(best):.4%}")
        console.print(f"It agrees with best play on {float(card.agreement):.4%} of deals.")
        if card.worst:
            console.print(describe_worst(rules, card.worst))


def exactly(value: Fraction) -> str:
    return f"{value.numerator}/{value.denominator}"


def worst_as_json(solver: Solver[Any, Any], worst: WorstHand) -> dict[str, Any]:
    done, best = map(solver.rules.read_decision, (worst.decision, worst.best_decision))
    return {
        "cards": worst.cards.split(),
        "card": solver.decision_as_json(done),
        "best": solver.decision_as_json(best),
        "cost": exactly(worst.cost),
    }


def describe_worst(rules: Rules[Any, Any], worst: WorstHand) -> str:
    done, best = (
        describe_decision(rules.read_decision(each), read_cards(worst.cards))
        for each in (worst.decision, worst.best_decision)
    )
    unit = "the bet" if isinstance(rules, Machine) else "an ante"
    return (
        f"Its worst hand is {worst.cards}, which gives up {float(worst.cost):.4f} of {unit}.\n"
        f"  By this card: {done}\n  Best play: {best}"
    )


def steps_table(rules: Rules[Any, Any], card: StrategyCard) -> Table:
    table = Table(Column("", justify="right"), "Step", "Example", "Do", box=box.SIMPLE_HEAD)
    for wild, steps in groupby(enumerate(card.steps, start=1), lambda each: each[1].wild):
        if section := section_heading(rules, wild):
            table.add_row("", section.upper(), style="bold")
        for number, step in steps:
            decision = rules.read_decision(step.example_decision)
            done = describe_decision(decision, read_cards(step.example))
            table.add_row(str(number), describe_step(rules, step), step.example, done)
    return table
