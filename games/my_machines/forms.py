"""The forms that add a machine, change it, set its meter, and compare two."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.forms import DollarsField, NameField
from core.money import brief_dollars
from games.coach.forms import USUAL_PACE, CountField, TableField
from games.coach.wording.pasted_tables import describe_assumption, explain_refusal
from games.engine import GAMES, Rules
from games.engine.catalogue import NAMED_TABLES
from games.my_machines.models import COIN_CENTS, LONGEST_NAME, OwnMachine
from games.odds.pasted_tables import (
    Unreadable,
    labelled_prizes,
    nearest_games,
    read_table,
    with_rows,
    write_table,
)

_BY_FOLDED_NAME = {name.casefold(): found for name, found in NAMED_TABLES.items()}


def read_into(machine: OwnMachine, text: str) -> str:
    """Give a machine the table that is pasted or named in a text, and say what was assumed.

    A machine that has a game keeps it. Raises ValidationError.
    """
    rules, table = _BY_FOLDED_NAME.get(" ".join(text.split()).casefold(), (None, None))
    rows = []
    if not rules or machine.game not in ("", rules.slug):
        rules = machine.rules if machine.game else _game_of(text)
        try:
            rows = read_table(rules, text)
        except Unreadable as refusal:
            raise forms.ValidationError(explain_refusal(rules, refusal)) from None
        table = with_rows(rules, rules.house_table, rows)
    if not any(paid[-1] for _label, paid in labelled_prizes(rules, table)):
        raise forms.ValidationError(gettext("That table pays nothing, so it has no best play."))
    machine.game, machine.terms = rules.slug, rules.write_table(table)
    return describe_assumption(rows)


def _game_of(text: str) -> Rules[Any, Any]:
    try:
        return nearest_games(text)[0]
    except Unreadable as refusal:
        raise forms.ValidationError(explain_refusal(next(iter(GAMES.values())), refusal)) from None


def _named_tables() -> list[Any]:
    games = (rules for rules in GAMES.values() if rules.known_tables)
    groups = [(rules.name, [(name, name) for name in rules.known_tables]) for rules in games]
    return [("", _("Choose a table")), *groups]


class MeterForm(forms.Form):
    """Cleaning this form, or one that builds on it, changes `machine` but does not store it."""

    coin = forms.TypedChoiceField(
        label=_("Coin"),
        choices=[(cents, brief_dollars(cents)) for cents in COIN_CENTS],
        coerce=int,
        required=False,
    )
    meter = DollarsField(label=_("Royal’s meter, if any"), required=False)

    def __init__(self, machine: OwnMachine, data: Any = None, **initial: str) -> None:
        shown = {"coin": machine.coin_cents, "meter": machine.meter_cents}
        super().__init__(data, initial=shown | initial)
        self.machine, self.assumption = machine, ""

    def clean(self) -> None:
        if not self.errors:
            self.machine.coin_cents = self.cleaned_data["coin"] or self.machine.coin_cents
            self.machine.meter_cents = self.cleaned_data["meter"]


class TableForm(forms.Form):
    table = forms.CharField(
        label=_("Prizes"),
        help_text=_("One number is the prize for each coin. Five are for one to five coins."),
        strip=False,  # so that the lines keep the numbers that the player sees
        widget=TableField.widget,
    )
    name = NameField(label=_("Name"), max_length=LONGEST_NAME)

    def __init__(self, machine: OwnMachine, data: Any = None) -> None:
        prizes = write_table(machine.rules, machine.table_without_the_meter, briefly=True)
        super().__init__(data, initial={"name": machine.name, "table": prizes})
        self.machine, self.assumption = machine, ""
        if not machine.is_video_poker:
            self.fields["table"].help_text = ""

    def clean_table(self) -> None:
        self.assumption = read_into(self.machine, self.cleaned_data["table"])

    def clean(self) -> None:
        self.machine.name = self.cleaned_data.get("name", "")


class NewMachineForm(MeterForm):
    named = forms.ChoiceField(label=_("Pick it by name"), choices=_named_tables, required=False)
    table = forms.CharField(
        label=_("Or paste its pay table, or change a row"),
        help_text=TableForm.base_fields["table"].help_text,
        required=False,
        strip=False,
        widget=TableField.widget,
    )
    name = NameField(
        label=_("Your name for it"),
        help_text=_("Such as where it stands. Left empty, it is named after its table."),
        max_length=LONGEST_NAME,
        required=False,
    )
    field_order = ["named", "table", "name"]

    def clean_table(self) -> None:
        pasted, named = self.cleaned_data["table"], self.cleaned_data.get("named", "")
        if not (pasted.strip() or named):
            raise forms.ValidationError(gettext("Pick a table by its name, or paste one."))
        self.assumption = read_into(self.machine, pasted if pasted.strip() else named)

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            machine = self.machine
            machine.name = self.cleaned_data["name"] or machine.known_as or machine.rules.name


class ComparisonForm(forms.Form):
    """Two of the player's video poker machines. Both clean to the machine itself."""

    pace = CountField(label=_("Hands an hour"), min_value=1, max_value=5000, max_digits=12)

    def __init__(self, machines: list[OwnMachine], typed: dict[str, str]) -> None:
        by_id = {str(machine.pk): machine for machine in machines}
        first = typed.get("first", next(iter(by_id)))
        second = next(each for each in by_id if each != first)
        super().__init__({"first": first, "second": second, "pace": str(USUAL_PACE)} | typed)
        for name, label in [("first", _("Compare")), ("second", _("With"))]:
            self.fields[name] = forms.TypedChoiceField(
                label=label,
                choices=[(pk, machine.name) for pk, machine in by_id.items()],
                coerce=by_id.__getitem__,
                error_messages={"invalid_choice": gettext("Choose one of your machines.")},
            )
        self.order_fields(["first", "second"])

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["first"] == self.cleaned_data["second"]:
            self.add_error("second", gettext("Choose two different machines."))
