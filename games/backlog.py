"""Work that the worker does once for each settled hand, after the fact and outside any bet."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import transaction
from django.db.models import Model, QuerySet

from core import jobs
from games.lazy_solver import SolverBusy
from games.models import Game, Hand, Restart, State
from games.stored_rows import HandRow, hand_rows

# A batch is kept small because, on SQLite, bets wait while it is stored.
BATCH = 1000
Solved = TypeVar("Solved")
Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Backlog(Generic[Solved]):
    """The settled hands whose `flag` is not yet set, and what is to be done with them.

    Hands commit out of order, so a high-water mark could not tell which are done.
    """

    flag: str  # a column of `Hand`
    solve: Callable[[list[HandRow]], Solved]  # the slow part, for which no lock is held
    store: Callable[[list[HandRow], Solved], None]
    stored_in: list[type[Model]]  # a higher app that stores something too adds its models
    restart: type[Restart]

    def waiting(self, player_id: int | None = None) -> QuerySet[Hand]:
        hands = Hand.objects.filter(state=State.SETTLED, **{self.flag: False})
        return hands.filter(player_id=player_id) if player_id else hands

    def is_restarting(self) -> bool:
        return self.restart.objects.exists()

    def has_work(self) -> bool:
        return self.waiting().exists() or self.is_restarting()

    def read_with_the_waiting(
        self, read: Callable[[list[HandRow]], Answer], player_id: int | None = None
    ) -> tuple[Answer, bool]:
        """Let a page add the hands just played to what is stored, without storing them.

        `read` is given the waiting hands, or none if they are over a batch or the solver is busy.
        This gives its answer, and whether that is up to date.
        """
        while True:
            hands = self._next(BATCH + 1, player_id)
            if len(hands) > BATCH or self.is_restarting():
                return read([]), False
            try:
                answer = read(hands)
            except (SolverBusy, jobs.Failed):
                return read([]), False
            # If the worker has stored any of them meanwhile, those were counted twice.
            if self._still_waiting(hands).count() == len(hands):
                return answer, True

    def catch_up(self, within_seconds: float = float("inf")) -> bool:
        """Do at least one batch, and say whether no hand is left waiting."""
        deadline = time.monotonic() + within_seconds
        try:
            while True:
                if self.is_restarting():
                    self._clear_a_batch()
                elif not (hands := self._next(BATCH)) or (self._do(hands) and len(hands) < BATCH):
                    return True
                if time.monotonic() > deadline:
                    return not self.has_work()
        except SolverBusy:
            return False

    def add_new(self, hands: list[HandRow]) -> None:
        """Do hands in the transaction that inserts them with the flag already set."""
        solved = self.solve(hands)
        _lock_out_other_workers()
        self.store(hands, solved)

    @transaction.atomic
    def start_again(self) -> None:
        """Have `catch_up` clear all that is stored, a batch at a time, and then make it anew."""
        _lock_out_other_workers()
        self.restart.objects.update_or_create({"last_hand_id": None}, pk=1)

    def _next(self, count: int, player_id: int | None = None) -> list[HandRow]:
        return hand_rows(self.waiting(player_id).order_by("player", "ended_at")[:count])

    def _still_waiting(self, hands: list[HandRow]) -> QuerySet[Hand]:
        return self.waiting().filter(pk__in=[hand.id for hand in hands])

    def _do(self, hands: list[HandRow]) -> bool:
        """Do a batch of hands. Give False if another worker was quicker, or a restart began."""
        solved = self.solve(hands)
        with transaction.atomic():
            _lock_out_other_workers()
            taken = self._still_waiting(hands).update(**{self.flag: True})
            if self.is_restarting() or taken < len(hands):
                transaction.set_rollback(True)
                return False
            self.store(hands, solved)
        return True

    def _clear_a_batch(self) -> None:
        started = time.monotonic()
        with transaction.atomic():
            _lock_out_other_workers()
            restart = self.restart.objects.first()
            if restart and not any(map(_delete_a_batch, self.stored_in)):
                self._clear_a_batch_of_flags(restart)
        # Pause for as long as the batch took. SQLite's waiting writers only poll, so otherwise no
        # bet would get its turn.
        time.sleep(min(0.2, time.monotonic() - started))

    def _clear_a_batch_of_flags(self, restart: Restart) -> None:
        rest = Hand.objects.filter(pk__gt=restart.last_hand_id or UUID(int=0))
        if ids := list(rest.order_by("pk").values_list("pk", flat=True)[:BATCH]):
            rest.filter(pk__lte=ids[-1], **{self.flag: True}).update(**{self.flag: False})
            restart.last_hand_id = ids[-1]
            restart.save()
        else:
            restart.delete()


def _delete_a_batch(model: Any) -> int:
    return int(model.objects.filter(pk__in=model.objects.values("pk")[:BATCH]).delete()[0])


def _lock_out_other_workers() -> None:
    """Queue for the games' rows, which no bet locks, as workers share running totals."""
    list(Game.objects.select_for_update(no_key=True).order_by("pk").values("pk"))
