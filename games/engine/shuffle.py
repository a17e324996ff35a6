"""The fair deal: two seeds fix the deck, and a commitment promises one of them in advance."""

import hashlib
import hmac
from collections.abc import Iterator
from itertools import count

from games.engine.cards import Cards

SHUFFLE_VERSION = 1
CARDS_USED = 10
CLIENT_SEED_PATTERN = "[A-Za-z0-9]{1,64}"


def derive_server_seed(dealing_key: bytes, salt: bytes) -> bytes:
    return hmac.digest(dealing_key, salt, "sha256")


def commit(server_seed: bytes) -> str:
    return hashlib.sha256(server_seed).hexdigest()


def shuffle(deck: Cards, game: str, server_seed: bytes, client_seed: str) -> Cards:
    """The top ten cards, by Fisher-Yates. No hand of either game reaches deeper."""
    cards = list(deck)
    stream = _stream(game, server_seed, client_seed)
    for place in range(CARDS_USED):
        left = len(cards) - place
        # Bytes past the last whole multiple would favour the first cards, so they are skipped.
        limit = 256 - 256 % left
        while (byte := next(stream)) >= limit:
            pass
        other = place + byte % left
        cards[place], cards[other] = cards[other], cards[place]
    return tuple(cards[:CARDS_USED])


def _stream(game: str, server_seed: bytes, client_seed: str) -> Iterator[int]:
    for block in count():
        message = f"v{SHUFFLE_VERSION}:{game}:{client_seed}:{block}"
        yield from hmac.digest(server_seed, message.encode("ascii"), "sha256")
