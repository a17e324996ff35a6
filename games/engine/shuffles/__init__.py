"""The fair deal: two seeds fix the deck, and a commitment promises one of them in advance."""

import hashlib
import hmac

from games.engine.shuffles import version_1

# New hands are dealt by the highest version. Each hand stores its own, and keeps it for good.
SHUFFLES = {1: version_1.shuffle}
SHUFFLE_VERSION = max(SHUFFLES)

CLIENT_SEED_PATTERN = "[A-Za-z0-9]{1,64}"


def derive_server_seed(dealing_key: bytes, salt: bytes) -> bytes:
    return hmac.digest(dealing_key, salt, "sha256")


def commit(server_seed: bytes) -> str:
    return hashlib.sha256(server_seed).hexdigest()
