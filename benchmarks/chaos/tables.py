"""Friends on bad lines at a shared table, who can be held at a stage for a kill."""

import threading
import time
from collections.abc import Iterator
from typing import Any

from benchmarks.chaos.gambler import WAGERS, Ask, Gambler, Heard
from games.engine.shared_deal import hash_of

STAGES = ("antes", "seeds", "decisions")
# What an answer about an open hand promises of the settled one.
_DEALT = ("dealt_at", "commitment", "client_seed", "ante_cents", "side_bet", "cards")


class Friend(Gambler):
    def sit(self, code: str = "") -> str:
        """Take a seat, at a new table if there is no `code`. Give the table's code."""
        table = self.ask(Ask(f"tables/{code}/seats/" if code else "tables/", {})).answer
        self._path = f"tables/{table['code']}/"
        return str(table["code"])

    def look(self) -> Any:
        return self.ask(Ask(self._path)).answer

    def take_a_step(self) -> None:
        """Do what the table is waiting for from this seat, if anything."""
        table = self.look()
        now, own = table["round"], table["seats"][table["your_seat"] - 1]
        of_the_round = {"commitment": now["commitment"]}
        if now["stage"] == "antes" and not own["ante_cents"]:
            ante = self._an_ante(of_the_round)
            self.ask_badly(ante, self._an_ante(of_the_round))
        elif now["stage"] == "seeds" and own["seed_hash"]:
            seeds = (bet["client_seed"] for bet in reversed(self.bets))
            seed = next(each for each in seeds if hash_of(each) == own["seed_hash"])
            ask = Ask(f"{self._path}seeds/", of_the_round | {"client_seed": seed})
            self.ask_badly(ask, ask)
        elif now["your_hand"] and not now["your_decision"]:
            self.decide(now["your_hand"])

    def _an_ante(self, of_the_round: dict[str, str]) -> Ask:
        seed, wager = (
            self.random.randbytes(16).hex(),
            self.random.choice(WAGERS["caribbean-stud"]),
        )
        self.bets.append(of_the_round | wager | {"client_seed": seed})
        return Ask(f"{self._path}antes/", of_the_round | wager | {"seed_hash": hash_of(seed)})


class Friends:
    def __init__(self, port: int, sessions: list[str], seed: int) -> None:
        self.all = [Friend(port, each, f"{seed} friend {n}") for n, each in enumerate(sessions)]
        self.is_over = False
        self._held_at: str | None = None
        self._is_held = threading.Event()
        code = self.all[0].sit()
        for friend in self.all[1:]:
            friend.sit(code)

    def play_up_to(self, stage: str) -> None:
        """Play until all but the last friend have taken their step of this stage."""
        *others, last = self.all
        while not self.is_over:
            seen = last.look()
            if seen["seats"][seen["your_seat"] - 1]["is_away"]:
                last.sit(seen["code"])  # or the table would not wait for them
            for friend in others:
                friend.take_a_step()
            # If the last friend got a stage ahead of the others, they would stay ahead for good.
            if last.look()["round"]["stage"] != seen["round"]["stage"]:
                continue
            if seen["round"]["stage"] == stage:
                return
            last.take_a_step()

    def play(self) -> None:
        """Play on, in a thread, until it is over and the last round has ended."""
        while not self.is_over or self.all[0].look()["round"]["stage"] != "antes":
            if self._held_at:
                self.play_up_to(self._held_at)
                self._held_at = None
                self._is_held.set()
            for friend in reversed(self.all):
                friend.take_a_step()
            time.sleep(0.02)
        for friend in self.all:
            friend.hang_up()

    def wait_for(self, stage: str) -> None:
        """Return just as the step that would end this stage sets out."""
        self._is_held.clear()
        self._held_at = stage
        if not self._is_held.wait(300):
            raise TimeoutError(f"The table did not come to its {stage}.")


def untrue_answers(friend: Friend, hands: dict[str, Any]) -> Iterator[Heard]:
    """Give what a friend heard that the database does not bear out."""
    for heard in friend.heard:
        ask, status, answer = heard
        if ask.path.startswith("hands/"):
            _, hand_id, move, _ = ask.path.split("/")
            is_done = (hands[hand_id]["outcome"] == "folded") == (move == "fold")
            is_true = is_done == (status == 200) and status in (200, 409)
            shown = [answer] if status == 200 else []
        else:
            is_true = status < 300 or answer["code"] in (
                "stale_commitment",
                "antes_open",
                "invalid",
            )
            rounds = [answer["round"], answer["last_round"]] if status < 300 else []
            shown = [each["your_hand"] for each in rounds if each and each["your_hand"]]
        if not (is_true and all(_is_as_shown(hand, hands.get(hand["id"], {})) for hand in shown)):
            yield heard


def _is_as_shown(shown: dict[str, Any], stored: dict[str, Any]) -> bool:
    names = stored if shown["state"] == "settled" else _DEALT
    is_the_same = all(shown[name] == stored.get(name) for name in names)
    return is_the_same and shown["dealer_cards"][0] == stored["dealer_cards"][0]
