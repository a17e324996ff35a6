"""Everyone who uses the site in a chaos run: members, guests, a board and stalled clients."""

import socket
import time
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from benchmarks.chaos.gambler import NO_ANSWER, Gambler, arrive_as_a_guest
from benchmarks.harness import Client, UnexpectedAnswer
from tests.support import stalling

GUESTS_LEAVE_BELOW_CENTS = 300_00  # with less, a hand left open might not be affordable
MOST_STALLED = 100


class Crowd:
    """The methods that loop are each run in a thread, until `hands` have been begun."""

    def __init__(self, port: int, code: str, hands: int, seed: int) -> None:
        self._port, self._code, self._hands, self._seed = port, code, hands, seed
        self._numbers = count(1)
        self._stalled: deque[socket.socket] = deque()
        self.hands_begun = 0
        self.gamblers: list[Gambler] = []
        self.tally: Counter[str] = Counter()
        self.errors: list[BaseException] = []  # with which a thread gave up

    def _turns(self) -> Iterator[None]:
        while (number := next(self._numbers)) <= self._hands:
            self.hands_begun = number
            yield
        self.hands_begun = self._hands

    def _seat(self, session: str, name: str) -> Gambler:
        self.gamblers.append(gambler := Gambler(self._port, session, f"{self._seed} {name}"))
        return gambler

    def play_as_a_member(self, session: str, name: str) -> None:
        member = self._seat(session, name)
        for _ in self._turns():
            member.play_a_hand()

    def play_as_guests(self, name: str) -> None:
        """Play as one guest after another, each until their money runs low."""
        guest = None
        for turn, _ in enumerate(self._turns()):
            guest = guest or self._seat(self._arrive(), f"{name} {turn}")
            guest.play_a_hand()
            if guest.balance_cents < GUESTS_LEAVE_BELOW_CENTS:
                guest.hang_up()
                guest = None

    def _arrive(self) -> str:
        """Come in by the tournament's link, or by "Play now" if that only shows a page."""
        try:
            return arrive_as_a_guest(self._port, f"/t/{self._code}/")
        except UnexpectedAnswer as answer:
            if answer.status != 200:
                raise
        return arrive_as_a_guest(self._port, "/guest/")

    def watch_the_board(self) -> None:
        board = Client(self._port, "")
        while self.hands_begun < self._hands:
            with suppress(*NO_ANSWER):
                board.send(path := f"/api/v1/tournaments/{self._code}/")
                if (status := board.receive()[0]) not in (200, 503):
                    raise UnexpectedAnswer(path, status)
                self.tally["standings read"] += status == 200
            board.hang_up()
            time.sleep(1)

    def stall(self, session: str) -> None:
        """Leave some bets half sent, and an export unread."""
        for go_quiet in (*[stalling.upload] * 9, stalling.download):
            with suppress(OSError):
                self._stalled.append(go_quiet(self._port, session))
                self.tally["stalled clients"] += 1
        while len(self._stalled) > MOST_STALLED:
            self._stalled.popleft().close()

    def leave(self) -> None:
        """Finish every hand that was left open."""
        while self._stalled:
            self._stalled.pop().close()
        for gambler in self.gamblers:
            self.tally["left open, then finished"] += gambler.finish_open_hands()
            gambler.hang_up()
