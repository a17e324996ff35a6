"""Double Joker's public Python names. The machine itself is defined in `machines/`."""

from games.engine.draw_poker import Hold, PayTable
from games.engine.machines.double_joker import DOUBLE_JOKER, Category

HOUSE_TABLE = DOUBLE_JOKER.house_table
category = DOUBLE_JOKER.category

__all__ = ["HOUSE_TABLE", "Category", "Hold", "PayTable", "category"]
