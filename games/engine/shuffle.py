"""The fair deal: two seeds fix the deck, and a commitment promises one of them in advance."""

import hashlib
import hmac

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
    cards, place, left, block = list(deck), 0, len(deck), 0
    while True:
        message = f"v{SHUFFLE_VERSION}:{game}:{client_seed}:{block}"
        for byte in hmac.digest(server_seed, message.encode("ascii"), "sha256"):
            # Bytes past the last whole multiple would favour the first cards, so they are skipped.
            if byte < 256 - 256 % left:
                other = place + byte % left
                cards[place], cards[other] = cards[other], cards[place]
                place, left = place + 1, left - 1
                if place == CARDS_USED:
                    return tuple(cards[:CARDS_USED])
        block += 1
