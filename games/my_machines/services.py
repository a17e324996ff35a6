"""Adding, changing and removing a player's machines."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import ledger
from accounts.models import User
from accounts.refusals import Refusal
from core.money import dollars
from games.engine.draw_poker import MAX_PRIZE
from games.my_machines import odds
from games.my_machines.models import LONGEST_NAME, MOST_MACHINES, OwnMachine
from games.my_machines.selectors import NoSuchMachine


class TooManyMachines(Refusal):
    code = "too_many_machines"

    def __init__(self) -> None:
        message = _("You have %(most)s machines, which is the most. Remove one to add another.")
        super().__init__(message % {"most": MOST_MACHINES})


class WrongMeter(ValueError):
    """A meter that its machine cannot have. The message is for the player."""


def keep(machine: OwnMachine) -> None:
    """Price a machine that is new or changed, and store it. A name in use is given a number.

    Raises WrongMeter, or a Refusal.
    """
    _check_there_is_room(machine)
    _check_the_meter(machine)
    machine.columns, machine.break_even_royal_coins = odds.price(machine)
    with holding(machine):
        _check_there_is_room(machine)
        machine.name = _free_name(machine)
        machine.save()


@contextmanager
def holding(machine: OwnMachine | None) -> Iterator[None]:
    """Write in a transaction during which none of the player's machines comes or goes.

    Raises NoSuchMachine if this one has gone already, or its account has. None needs no holding.
    """
    if not machine:
        yield
        return
    with transaction.atomic():
        wallet = ledger.lock(machine.player_id)
        is_gone = machine.pk and not OwnMachine.objects.filter(pk=machine.pk).exists()
        if is_gone or not wallet.player.is_active:
            raise NoSuchMachine
        yield


@transaction.atomic
def remove(player: User, machine_id: int) -> None:
    """Remove a machine, with its drills and tests."""
    ledger.lock(player.pk)
    player.machines.filter(pk=machine_id).delete()


def _check_there_is_room(machine: OwnMachine) -> None:
    if not machine.pk and machine.player.machines.count() >= MOST_MACHINES:
        raise TooManyMachines


def _check_the_meter(machine: OwnMachine) -> None:
    if machine.meter_cents is None:
        return
    if not machine.is_video_poker:
        raise WrongMeter(_("Only video poker has a progressive royal. Leave the meter empty."))
    *_fewer, for_four_coins, _for_five = machine.terms["prizes"][machine.rules.paid_rows[0]]
    least, most = (coins * machine.coin_cents for coins in (max(1, for_four_coins), MAX_PRIZE))
    values = {"coin": dollars(machine.coin_cents), "least": dollars(least), "most": dollars(most)}
    if machine.meter_cents < least:
        message = _(
            "With a %(coin)s coin, a royal already pays %(least)s for four coins, so the meter "
            "cannot be less. Check the coin and the meter."
        )
        raise WrongMeter(message % values)
    if machine.meter_cents > most:
        message = _("With a %(coin)s coin, the most is %(most)s. Check the coin and the meter.")
        raise WrongMeter(message % values)


def _free_name(machine: OwnMachine) -> str:
    others = machine.player.machines.exclude(pk=machine.pk)
    taken = {name.casefold() for name in others.values_list("name", flat=True)}
    stem = machine.name[: LONGEST_NAME - len(f" ({MOST_MACHINES})")]
    names = chain([machine.name], (f"{stem} ({number})" for number in count(2)))
    return next(name for name in names if name.casefold() not in taken)
