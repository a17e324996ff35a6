"""Pay tables as people paste them from a web page or a spreadsheet.

`read_table` takes three steps, and refuses by its line whatever a step leaves in doubt:

1. `rows` finds each row among the lines, by one of the `row_names` with `prizes` beside it.
2. `columns` tells from their sizes which numbers are prizes, and for how many coins.
3. `doubts` finds a prize that is out of step with the rest, or that a note disputes.
"""

from games.odds.pasted_tables.faults import Fault, Unreadable
from games.odds.pasted_tables.prizes import read_prizes
from games.odds.pasted_tables.reader import (
    nearest_games,
    read_row,
    read_table,
    recognise_game,
    write_table,
)
from games.odds.pasted_tables.rows import AS_MEANT, MAX_CHARACTERS
from games.odds.pasted_tables.tables import TypedRow, labelled_prizes, with_rows

__all__ = [
    "AS_MEANT",
    "MAX_CHARACTERS",
    "Fault",
    "TypedRow",
    "Unreadable",
    "labelled_prizes",
    "nearest_games",
    "read_prizes",
    "read_row",
    "read_table",
    "recognise_game",
    "with_rows",
    "write_table",
]
