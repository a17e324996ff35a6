"""A player on a bad line, whose requests are doubled, reordered and abandoned."""

import http.client
import json
import time
from collections import Counter
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from benchmarks.chaos import tournament
from benchmarks.harness import Client, UnexpectedAnswer, visit
from games.engine import GAMES

WAGERS: dict[str, list[dict[str, int]]] = {
    **{
        slug: [
            {"coin_cents": cents, "coins": coins, "lines": lines}
            for cents, coins, lines in (
                (25, 1, 1),
                (500, 5, 1),
                (25, 5, 3),
                (50, 2, 5),
                (25, 5, 10),
            )
        ]
        for slug, rules in GAMES.items()
        if rules.kind == "draw-poker"
    },
    "caribbean-stud": [
        {"ante_cents": cents, "side_bet": side} for cents in (1_00, 25_00) for side in (False, True)
    ],
}
PATIENCE_SECONDS = 120
NO_ANSWER = (OSError, http.client.HTTPException)


class Ask(NamedTuple):
    path: str
    body: Any = None


class Heard(NamedTuple):
    ask: Ask
    status: int
    answer: Any


def arrive_as_a_guest(port: int, link: str) -> str:
    """Send the form at `link` until it is answered, and give the new guest's session."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            return visit(port, (link, "name=Visitor", 302))
        except UnexpectedAnswer as answer:
            if answer.status != 503:
                raise
        except NO_ANSWER:
            pass
        time.sleep(0.1)
    raise TimeoutError(f"{link} was not served for {PATIENCE_SECONDS} seconds.")


class Gambler:
    def __init__(self, port: int, session: str, seed: str) -> None:
        self.session, self.balance_cents = session, 0
        self._lines = [Client(port, session) for _ in range(2)]
        self.random = Random(seed)
        self._past: list[Ask] = []
        self.heard: list[Heard] = []
        self.bets: list[Any] = []
        self.mishaps: Counter[str] = Counter()

    def play_a_hand(self) -> None:
        """Now and then it is left open, to be found at the next visit to that game."""
        game = self.random.choice([*WAGERS, "caribbean-stud"])  # twice, for the jackpot's meter
        wagers, hand = WAGERS[game], None
        if self.random.random() < 0.1:
            game, wagers = tournament.GAME, [tournament.BET]
        while hand is None:
            seat = self.ask(Ask(f"games/{game}/")).answer
            if seat["open_hand"]:
                self.decide(seat["open_hand"])
                continue
            bet, rival = (self._a_bet(game, wagers, seat["commitment"]) for _ in range(2))
            heard = self.ask_badly(bet, rival)
            hand = heard.answer if heard.status < 300 else None
        self.balance_cents = hand["balance_cents"]
        if hand["state"] == "open" and self.random.random() < 0.97:
            self.decide(hand)

    def hang_up(self) -> None:
        for line in self._lines:
            line.hang_up()

    def finish_open_hands(self) -> int:
        seats = [self.ask(Ask(f"games/{game}/")).answer for game in WAGERS]
        hands = [seat["open_hand"] for seat in seats if seat["open_hand"]]
        return sum(self.ask(self._a_decision(hand)).status == 200 for hand in hands)

    def _a_bet(self, game: str, wagers: list[dict[str, int]], commitment: str) -> Ask:
        seeds = {"commitment": commitment, "client_seed": self.random.randbytes(16).hex()}
        self.bets.append(seeds | self.random.choice(wagers))
        return Ask(f"games/{game}/hands/", self.bets[-1])

    def _a_decision(self, hand: Any) -> Ask:
        if "hold" in hand:
            hold = sorted(self.random.sample(range(5), self.random.randint(0, 5)))
            return Ask(f"hands/{hand['id']}/draw/", {"hold": hold})
        return Ask(f"hands/{hand['id']}/{self.random.choice(['bet', 'fold'])}/", {})

    def decide(self, hand: Any) -> None:
        self.ask_badly(self._a_decision(hand), self._a_decision(hand))

    def ask_badly(self, ask: Ask, rival: Ask) -> Heard:
        """The mishap goes out on a second line, and races with the request itself."""
        self._past = [*self._past[-20:], ask]
        others = {"doubled": ask, "abandoned": ask, "contested": rival}
        others["reordered"] = self.random.choice(self._past)
        mishap = self.random.choice([*others, *[""] * 12])
        if not mishap:
            return self.ask(ask)
        self.mishaps[mishap] += 1
        spare = self._lines[1]
        try:
            spare.send(f"/api/v1/{others[mishap].path}", others[mishap].body)
        except NO_ANSWER:
            spare.hang_up()
        if mishap == "abandoned":
            spare.hang_up()
        heard = self.ask(ask)
        with suppress(*NO_ANSWER):
            self._hear(spare, others[mishap])
        spare.hang_up()
        return heard

    def ask(self, ask: Ask) -> Heard:
        """The very same request, until it is answered."""
        line, deadline = self._lines[0], time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                line.send(f"/api/v1/{ask.path}", ask.body)
                if (heard := self._hear(line, ask)).status < 500:
                    return heard
            except NO_ANSWER:
                line.hang_up()
                self.mishaps["unanswered"] += 1
            time.sleep(0.1)
        raise TimeoutError(f"{ask.path} was not served for {PATIENCE_SECONDS} seconds.")

    def _hear(self, line: Client, ask: Ask) -> Heard:
        status, content = line.receive()
        heard = Heard(ask, status, json.loads(content) if status != 500 else content)
        if status == 503:
            self.mishaps["answered 503"] += 1
        elif ask.body is not None or status != 200:
            self.heard.append(heard)
        return heard
