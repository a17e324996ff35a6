"""Play one hand of Double Joker as the coach advises.

CASINO_TOKEN=casino_… python docs/bot.py http://127.0.0.1:8000
"""

import json
import os
import secrets
import sys
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def ask(path: str, body: object = None) -> Any:
    request = Request(
        f"{sys.argv[1].rstrip('/')}/api/v1/{path}",
        None if body is None else json.dumps(body).encode(),
        {
            "Authorization": f"Bearer {os.environ['CASINO_TOKEN']}",
            "Content-Type": "application/json",
        },
    )
    try:
        return json.load(urlopen(request))
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["detail"])


if len(sys.argv) != 2 or "CASINO_TOKEN" not in os.environ:
    sys.exit(__doc__)

seat = ask("games/double-joker/")
bet = {"commitment": seat["commitment"], "client_seed": secrets.token_hex(16)}
hand = seat["open_hand"] or ask("games/double-joker/hands/", bet | {"coin_cents": 25, "coins": 5})
best = ask(f"hands/{hand['id']}/advice/")["choices"][0]
hand = ask(f"hands/{hand['id']}/draw/", {"hold": best["hold"]})
print(*hand["dealt"], "->", *hand["cards"], f"({hand['category']}) paid", hand["payout_cents"])
