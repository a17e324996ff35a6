"""The page that explains the proof, with one hand worked through by the code that deals them."""

import hmac
from collections.abc import Iterator
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine import DOUBLE_JOKER, commit

RULES = DOUBLE_JOKER
SERVER_SEED = bytes(range(32))
CLIENT_SEED = "lucky7"


class Step(NamedTuple):
    place: int
    left: int
    skipped: list[int]
    byte: int
    other: int
    card: str


def page(request: HttpRequest) -> HttpResponse:
    message = f"v1:{RULES.slug}:{CLIENT_SEED}:0"
    stream = hmac.digest(SERVER_SEED, message.encode(), "sha256")
    top = [*map(str, RULES.shuffle(SERVER_SEED, CLIENT_SEED, version=1))]
    context = {
        "server_seed": SERVER_SEED.hex(),
        "commitment": commit(SERVER_SEED),
        "client_seed": CLIENT_SEED,
        "hashed": message,
        "stream": stream.hex(),
        "steps": [*_steps(iter(stream), top)],
        "dealt": " ".join(top[:5]),
        "replacements": " ".join(top[5:]),
    }
    return render(request, "fairness.html", context)


def _steps(stream: Iterator[int], top: list[str]) -> Iterator[Step]:
    for place, card in enumerate(top):
        left, skipped = len(RULES.deck) - place, []
        while (byte := next(stream)) >= 256 - 256 % left:
            skipped.append(byte)
        yield Step(place, left, skipped, byte, place + byte % left, card)
