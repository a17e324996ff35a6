"""What a player is told of a pasted pay table: why it is refused, or what was assumed."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext, ngettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from core.numbers import localized, number
from games.coach.wording import table_text, terms
from games.engine import Rules
from games.odds.pasted_tables.faults import Fault, Unreadable
from games.odds.pasted_tables.tables import TypedRow
from games.translation import translated

_FAULTS = {
    # Translators: In these refusals "it" is a pasted pay table, and a row is one of its hands.
    Fault.TOO_MANY_CHARACTERS: _("It is over %(most)s characters, which no pay table is."),
    Fault.TOO_MANY_LINES: _("It is over %(most)s lines, which no pay table is."),
    Fault.NO_GAME: _("No whole pay table was found, of any game that this site knows."),
    Fault.NO_TABLE: _("No table of %(game)s was found."),
    Fault.OTHER_GAME: _("These look like the rows of %(games)s, not %(game)s."),
    Fault.MISSING_ROWS: _("As %(game)s, it has no row for %(rows)s."),
    Fault.NOT_A_ROW: _("%(quoted)s is not a row. Use one of these: %(rows)s."),
    Fault.ROW_TWICE: _("%(row)s is on line %(other_line)s too. Keep one."),
    Fault.SIDE_BY_SIDE: _(
        "Line %(number)s has the same prize in each column, so this holds %(tables)s tables side "
        "by side. Keep the column of the one that you want."
    ),
    Fault.NOT_A_PRIZE: _("%(row)s must be given a whole number up to %(most)s."),
    # Translators: Here and in the next two, the prizes are "one prize" or "one prize or 5".
    Fault.NOT_PRIZES: _("%(row)s must be given %(prizes)s, and “%(text)s” is not that."),
    Fault.NO_PRIZE: _("%(row)s must be given %(prizes)s, and has none."),
    Fault.WRONG_NUMBER_OF_PRIZES: _("%(row)s must be given %(prizes)s, and has %(count)s."),
    Fault.ODDS_ON_A_MACHINE: _(
        "%(row)s is written “to 1”, but a machine's prizes include the stake. Write %(odds)s for 1 "
        "or %(with_stake)s for 1, whichever you mean."
    ),
    Fault.ROYAL_IN_DOLLARS: _(
        "%(row)s is in dollars, and the other prizes are in coins. Write it in coins too, such as "
        "4000. In My machines, a meter in dollars has a field of its own."
    ),
    Fault.OUT_OF_STEP: ngettext_lazy(
        "%(row)s pays %(prize)s for %(coins)s coin, where %(expected)s would be in step.",
        "%(row)s pays %(prize)s for %(coins)s coins, where %(expected)s would be in step.",
        "coins",
    ),
    Fault.UNUSUAL_PRIZE: _("%(row)s would pay %(each)s for each coin, where %(usual)s is usual."),
    Fault.UNUSUAL_ODDS: _("%(row)s would pay %(each)s to 1, where %(usual)s is usual."),
    Fault.ABOVE_A_HIGHER_HAND: _("%(row)s would pay more than %(higher)s, a higher hand."),
    Fault.NOTE_ON_A_PRIZE: _(
        "This may change a prize. If it does, put that in its row. Then delete the line."
    ),
    Fault.NOTE_ON_A_ROW: _(
        "This may change what %(row)s pays. If it does, put that in the row. Then delete the line."
    ),
    Fault.NOTE_ON_THE_TOP_ROW: _(
        "This may change what %(row)s pays. If it does, put that in the row, as in “250 (4,000 "
        "with 5 coins)”. Then delete the line."
    ),
    Fault.JACKPOT_LEFT_OUT: _(
        "Line %(number)s speaks of a jackpot that %(row)s may leave out. Put the whole prize in "
        "that row, as in “250 (4,000 with 5 coins)”, and delete the words about the jackpot."
    ),
    Fault.OTHER_DECK: _("Line %(number)s names a deck that is not %(game)s's."),
    Fault.OTHER_PAIR: _("Line %(number)s names another pair than %(row)s."),
}
_SLIPS = (Fault.OUT_OF_STEP, Fault.UNUSUAL_PRIZE, Fault.UNUSUAL_ODDS, Fault.ABOVE_A_HIGHER_HAND)
_WRITERS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(["row", "higher"], lambda row: translated(row.label)),
    **dict.fromkeys(["most", "prize", "expected"], number),
    "each": lambda prize: localized(f"{prize:,.10g}"),
    "rows": lambda rows: "; ".join(translated(row.label) for row in rows),
    "games": lambda games: terms.either(game.name for game in games),
    "tables": terms.number,
}


def explain_refusal(rules: Rules[Any, Any], refusal: Unreadable, row_name: str = "") -> str:
    """Say what is wrong, and how to mend it. `row_name` stands for a row that was typed alone."""
    values = {"row": row_name} | _values(rules, refusal)
    sentences = [_FAULTS[refusal.fault] % values]
    if "line" in values:
        sentences = [gettext("Line %(line)s: %(fault)s") % (values | {"fault": sentences[0]})]
    if refusal.then:
        sentences.append(explain_refusal(rules, refusal.then))
        if (refusal.fault, refusal.then.fault) == (Fault.MISSING_ROWS, Fault.NOT_A_ROW):
            sentences.append(gettext("If that line is right, this site does not know the game."))
    elif refusal.fault in (Fault.NO_GAME, Fault.NO_TABLE, Fault.MISSING_ROWS):
        sentences.append(gettext("Give each row a line: its name first, and then its prize."))
    elif refusal.fault in _SLIPS:
        advice = gettext("Correct it. If it is right, end its line with “%(word)s”.")
        sentences.append(advice % {"word": table_text.as_meant()})
    return " ".join(sentences)


def _values(rules: Rules[Any, Any], refusal: Unreadable) -> dict[str, Any]:
    # Translators: As in "Flush must be given one prize, and has none."
    values: dict[str, Any] = {"game": rules.name, "prizes": gettext("one prize")}
    if rules.columns[1:]:
        values["prizes"] = gettext("one prize or %(columns)s") % {"columns": len(rules.columns)}
    for name, value in refusal.values.items():
        values[name] = _WRITERS[name](value) if name in _WRITERS else value
    if "text" in values:
        values["quoted"] = repr(values["text"])
    return values


def describe_assumption(rows: list[TypedRow]) -> str:
    """Say what was assumed of a paste that has the prizes of only one bet."""
    if not (coins := rows[0].only_for_coins if rows else None):
        return ""
    said = ngettext(
        "Its one column was taken to be for a bet of %(coins)s coin. Other bets are filled in.",
        "Its one column was taken to be for a bet of %(coins)s coins. Other bets are filled in.",
        coins,
    )
    return said % {"coins": coins}
