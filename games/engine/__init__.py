"""The rules of the games and the fair deal: pure Python and immutable values."""

from games.engine import caribbean_stud, double_joker, jackpot
from games.engine.cards import Card, Cards, read_cards, write_cards
from games.engine.caribbean_stud import CARIBBEAN_STUD
from games.engine.catalogue import GAMES
from games.engine.double_joker import DOUBLE_JOKER
from games.engine.hands import Record
from games.engine.replay import Mismatch, replay
from games.engine.rules import IllegalTable, IllegalWager, Rules, Showing, Wager
from games.engine.shuffles import SHUFFLE_VERSION, commit, derive_server_seed
from games.engine.typed_cards import read_typed_cards

__all__ = [
    "CARIBBEAN_STUD",
    "DOUBLE_JOKER",
    "GAMES",
    "SHUFFLE_VERSION",
    "Card",
    "Cards",
    "IllegalTable",
    "IllegalWager",
    "Mismatch",
    "Record",
    "Rules",
    "Showing",
    "Wager",
    "caribbean_stud",
    "commit",
    "derive_server_seed",
    "double_joker",
    "jackpot",
    "read_cards",
    "read_typed_cards",
    "replay",
    "write_cards",
]
