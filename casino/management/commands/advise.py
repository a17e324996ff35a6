import io
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.management import CommandParser
from rich import box
from rich.console import Console
from rich.table import Column, Table

from casino.management.base import BadInput, CasinoCommand
from casino.management.solver_arguments import (
    add_shared_arguments,
    as_name,
    chosen_table,
    make_card,
)
from core.text import as_text_stream
from games.coach.wording.steps import quote_step
from games.engine import Cards, write_cards
from games.odds.strategy.catalogue import STRATEGISTS
from games.odds.strategy.strategist import SIZES, StrategyCard
from games.solver import Advice, Solver
from games.wording import describe_decision, vocabulary


@dataclass
class Adviser:
    solver: Solver[Any, Any]
    table: Any
    coins: int
    card_size: str | None
    is_table_typed: bool

    @cached_property
    def card(self) -> StrategyCard:
        return make_card(self.solver.rules, self.table, self.coins, str(self.card_size))

    def as_json(self, cards: Cards) -> dict[str, Any]:
        answer = self.solver.advice_as_json(
            cards, self.solver.advise(cards, self.table, self.coins)
        )
        if self.card_size:
            step, text, decision = self._follow(cards)
            answer["card"] = {"step": step, "text": text, **self.solver.decision_as_json(decision)}
        if self.is_table_typed:
            answer["pay_table"] = self.solver.rules.write_table(self.table)
        return answer

    def card_in_words(self, cards: Cards) -> list[str]:
        if not self.card_size:
            return []
        step, text, decision = self._follow(cards)
        done = describe_decision(decision, cards)
        return [f"Step {step} of the {self.card_size} card is “{text}”. {done}."]

    def _follow(self, cards: Cards) -> tuple[int, str, Any]:
        step, decision = STRATEGISTS[self.solver.rules.slug].follow(self.card, cards)
        return step, quote_step(self.solver.rules, self.card.steps[step - 1]), decision


class Command(CasinoCommand):
    help = "Rank every choice for a hand. With no CARDS, answer each line of input with JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        add_shared_arguments(parser)
        parser.add_argument(
            "cards",
            metavar="CARDS",
            nargs="*",
            default=[],
            help="five cards; in Stud six, the up card last",
        )
        parser.add_argument(
            "--card", type=as_name, choices=SIZES, help="also say what that strategy card does"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        solver = options["solver"]
        table, understood = chosen_table(solver.rules, options)
        adviser = Adviser(solver, table, options["coins"], options["card"], bool(understood))
        if not options["cards"]:
            return self.answer_each_line(adviser)
        try:
            cards = solver.rules.read_typed(" ".join(options["cards"]))
        except ValueError as error:
            raise BadInput(error) from None
        if options["json"]:
            self.stdout.write(json.dumps(adviser.as_json(cards)))
        else:
            ranked = choices_table(solver, cards, solver.advise(cards, table, adviser.coins))
            console = Console(highlight=False, markup=False)
            console.print(*understood, ranked, *adviser.card_in_words(cards), sep="\n")
        return None

    def answer_each_line(self, adviser: Adviser) -> None:
        """Print a line of JSON advice for each line of standard input.

        A bad line is answered with its error, so that answers keep in step with hands.
        """
        errors = []
        for number, line in lines_of_input():
            try:
                answer = adviser.as_json(adviser.solver.rules.read_typed(line))
            except ValueError as error:
                errors.append(f"Line {number}: {error}")
                answer = {"error": errors[-1]}
            self.stdout.write(json.dumps(answer))
            self.stdout.flush()
        if errors:
            raise BadInput(errors[0] + (f" {len(errors):,} lines are bad." if errors[1:] else ""))


def lines_of_input() -> Iterator[tuple[int, str]]:
    if sys.stdin is None:
        raise BadInput("Give the cards, or send them on standard input.")
    text = as_text_stream(io.FileIO(sys.stdin.fileno(), closefd=False))
    for number, line in enumerate(text, start=1):
        if line.strip(" \t\n\x1a,;\xa0"):
            yield number, line.rstrip("\n")


def choices_table(solver: Solver[Any, Any], cards: Cards, advice: Advice) -> Table:
    table = Table(
        Column("Choice", no_wrap=True),
        Column(vocabulary(solver.rules).expected_value, justify="right", max_width=14),
        Column("Exactly", justify="right", no_wrap=True),
        "Likeliest endings",
        title=f"{write_cards(cards)}: {advice.category.label}",
        box=box.SIMPLE_HEAD,
    )
    for decision, ev, ways, counts in advice.choices:
        likeliest = sorted(counts, key=counts.__getitem__, reverse=True)[:2]
        is_best = ev == advice.best.ev
        table.add_row(
            f"{'*' if is_best else ' '} {describe_decision(decision, cards)}",
            f"{float(ev):.4f}",
            str(ev),
            ", ".join(f"{ending.label} {counts[ending] / ways:.0%}" for ending in likeliest),
            style="bold" if is_best else None,
        )
    table.caption = "* best play"
    return table
