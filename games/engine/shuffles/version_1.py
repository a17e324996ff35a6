"""Version 1 of the shuffle, as docs/formats.md sets it out.

Stored hands were dealt by this code, so it must never change. A new shuffle is a new version.
"""

import hmac

from games.engine.cards import Cards

CARDS_USED = 10


def shuffle(
    deck: Cards, game: str, server_seed: bytes, client_seed: str, count: int = CARDS_USED
) -> Cards:
    """Give the top cards, by Fisher-Yates. Only a shared table reaches deeper than ten."""
    cards, place, left, block = list(deck), 0, len(deck), 0
    while True:
        message = f"v1:{game}:{client_seed}:{block}"
        for byte in hmac.digest(server_seed, message.encode("ascii"), "sha256"):
            # Bytes past the last whole multiple would favour the first cards, so they are skipped.
            if byte < 256 - 256 % left:
                other = place + byte % left
                cards[place], cards[other] = cards[other], cards[place]
                place, left = place + 1, left - 1
                if place == count:
                    return tuple(cards[:count])
        block += 1
