"""What the house does to tables: it keeps their time, and ends or calls off their rounds."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import ledger
from accounts.events import Actor
from accounts.models import Action
from accounts.refusals import CannotBeDone, Refusal
from accounts.services import operators
from games import seeds
from games.jackpot.models import Meter
from games.models import Hand, State
from games.services import Reissued
from games.tables.models import (
    SEAT_IS_KEPT_FOR,
    TIME_FOR,
    Place,
    Stage,
    Table,
    hands_of_the_round,
)
from games.tables.refusals import NoSuchTable
from games.tables.services import seating, stages


def tables_due(now: datetime) -> set[int]:
    """Give the ids of the tables whose time is up, or that have a seat to free."""
    is_set_back = Q(closes_at__gt=timezone.now() + max(TIME_FOR.values()))
    rounds = Table.objects.filter(Q(closes_at__lte=now) | is_set_back).values_list("pk", flat=True)
    idle = Place.objects.filter(seat__isnull=False, active_at__lte=now - SEAT_IS_KEPT_FOR)
    return {*rounds, *idle.values_list("table", flat=True)}


def next_closing(after: datetime) -> datetime | None:
    closings = Table.objects.filter(closes_at__gt=after).order_by("closes_at")
    return closings.values_list("closes_at", flat=True).first()


def keep_time(table_id: int) -> None:
    """End a table's stage if its time is up, and free the seats that have been idle too long."""
    with stages.changing(pk=table_id) as table:
        now = timezone.now()
        if table.closes_at and table.closes_at <= now:
            stages.move_on(table)
        elif table.closes_at and table.closes_at > now + TIME_FOR[table.stage]:
            table.start_the_clock()  # the machine's clock has been set back
        seating.free_seats(table, active_at__lte=now - SEAT_IS_KEPT_FOR)


def start_the_time_afresh() -> None:
    """Give each round its stage's whole time again, as nobody could act while the site was down."""
    for table_id in list(Table.objects.exclude(closes_at=None).values_list("pk", flat=True)):
        with stages.changing(pk=table_id) as table:
            if table.closes_at:
                table.start_the_clock()
                table.seated().filter(missed_rounds=0).update(active_at=timezone.now())


def show_new_terms() -> None:
    """Have every table in use show the terms in force, and cancel antes made under others."""
    in_use = Place.objects.filter(seat__isnull=False).values_list("table", flat=True)
    for table_id in set(in_use):
        with stages.changing(pk=table_id) as table:
            terms = stages.terms_in_force(stages.stud(), Meter.objects.get())
            stages.call_off_under_new_terms(table, terms)


def show_a_changed_name(player_id: int) -> None:
    """Send a new state to every table in use at which the player sits, or has sat."""
    in_use = Place.objects.filter(seat__isnull=False).values("table")
    for place in Place.objects.filter(player=player_id, table__in=in_use):
        with stages.changing(pk=place.table_id):
            pass


def finish_for_operator(actor: Actor, hand: Hand) -> None:
    """End the round that a hand is in, as if its time were up, and log that."""
    with suppress(NoSuchTable), stages.changing(commitment=hand.commitment) as table:
        players = [each.player_id for each in hands_of_the_round(hand.commitment)]
        ledger.lock_all([*players, *([actor.user.pk] if actor.user else [])])
        operators.lock_player(actor, hand.player_id)
        for ended in stages.end_the_round(table):
            before, after = {"state": State.OPEN}, {"state": ended.state}
            actor.log(Action.HAND_FINISHED, ended.player_id, ended.id, before, after)
        return
    raise CannotBeDone("That hand has already ended.")


def reissue(old_key: str | None, new_key: str) -> Reissued:
    """End every round in play, and give every table a new commitment under `new_key`."""
    ended: list[Hand] = []
    table_ids = list(Table.objects.values_list("pk", flat=True))
    for table_id in table_ids:
        with stages.changing(pk=table_id) as table, seeds.using_key(new_key):
            if table.stage == Stage.DECISIONS:
                ended += _finish_or_void(table, old_key)
            stages.call_off(table, "reissued")
    void = sum(hand.state == State.VOID for hand in ended)
    return Reissued(len(ended) - void, void, len(table_ids))


def _finish_or_void(table: Table, old_key: str | None) -> list[Hand]:
    if old_key:
        with suppress(Refusal), transaction.atomic(), seeds.using_key(old_key):  # if it is damaged
            return stages.end_the_round(table)
    return stages.end_the_round(table, is_void=True)
