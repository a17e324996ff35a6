"""The deal at a shared table of Caribbean Stud: one deck, fixed by the seeds of all who play."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from games.engine.cards import Cards
from games.engine.caribbean_stud import CARIBBEAN_STUD
from games.engine.shuffles import SHUFFLES

# Friends tell each other their cards. The house keeps an edge against six, and not against seven.
SEATS = 6


class SharedDeal(NamedTuple):
    dealer_cards: Cards  # the up card first
    hands: tuple[Cards, ...]  # of the seats that play, in seat order


def hash_of(client_seed: str) -> str:
    return hashlib.sha256(client_seed.encode("ascii")).hexdigest()


def join_seeds(client_seeds: Sequence[str]) -> str:
    return ",".join(client_seeds)


@lru_cache(maxsize=64)
def deal_to_all(server_seed: bytes, table_seeds: str, shuffle_version: int) -> SharedDeal:
    """Deal a round from its joined seeds. Cached, as each of its hands is replayed in turn."""
    players = table_seeds.count(",") + 1
    if players > SEATS:
        raise ValueError(f"A table has {SEATS} seats, and these are the seeds of {players}.")
    deck, game, count = CARIBBEAN_STUD.deck, CARIBBEAN_STUD.slug, 5 * (1 + players)
    top = SHUFFLES[shuffle_version](deck, game, server_seed, f"table:{table_seeds}", count)
    dealer_cards, *hands = (top[first : first + 5] for first in range(0, count, 5))
    return SharedDeal(dealer_cards, tuple(hands))
