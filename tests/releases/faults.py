"""A site with every fault that an audit can find, all reviewed, and with mail still to send.

make.py runs this inside an old commit's code. test_released_findings.py calls `audit` in today's.
"""

import io
import json
import os
import sys
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

import django
import time_machine
from django.test.utils import setup_test_environment

DAY, AUDITED_AT = "2026-01-07", "2026-01-13T12:00:00Z"


def play(manager):
    from games.operations import side_bet_terms

    from accounts.events import Actor
    from games.engine import GAMES
    from games.engine.jackpot import HOUSE_TERMS
    from tests.support.players import STUD, Player
    from tests.support.side_bets import CLIENT_SEED
    from tests.support.tournaments import Hosted

    tournament = Hosted(manager, prize_1="25", prize_2="10")
    player, other, leaver = tournament.entrants(3)
    tournament.leave(leaver)
    for entrant in (player, other):
        entrant.decide(entrant.bet().json())
    tournament.do("end")
    tournament.confirm()

    player = Player("regular")
    manager.look_after(player, "adjust", direction="credit", amount="12.34")
    for game in [*GAMES.keys() - {STUD}] * 3:
        player.decide(player.bet(game, lines=3).json(), hold=[0])
    for _ in range(12):
        player.decide(player.bet(STUD, side_bet=True, client_seed=CLIENT_SEED).json(), "bet")
    side_bet_terms.publish(Actor(), HOUSE_TERMS._replace(flush_cents=60_00), 0, accept_a_loss=True)
    return player


def damage_the_hands(player):
    from django.db.models import F

    from accounts.models import Transfer, Wallet
    from games.models import Hand, PayTable
    from tests.support.players import STUD

    hands = Hand.objects.filter(player=player.user).order_by("dealt_at")
    machines = iter(list(hands.exclude(game=STUD)))
    for change in [
        {"commitment": "0" * 64},
        {"dealt": "2c 3c 4c 5c 7d", "cards": "2c 3c 4c 5c 7d", "category": "odd"},
        {"stake_cents": 1, "payout_cents": 123_456},
        {"draws": "2c 3c 4c 5c 7d:nothing:0"},
        {"draws": "2c 3c 4c 5c 7d:odd:1;2c 3c 4c 5c 7d:odd:2"},
        {"decision": "<b>"},
        {"shuffle_version": 9},
        {"state": "void", "payout_cents": F("stake_cents")},
    ]:
        Hand.objects.filter(pk=next(machines).pk).update(**change)
    stud = list(hands.filter(game=STUD))
    Hand.objects.filter(pk=stud[0].pk).update(dealer_cards="2c 3c 4c 5c 7d", outcome="odd")
    Hand.objects.filter(pk=stud[1].pk).update(dealt="no cards")
    PayTable.objects.filter(game=STUD).update(digest="0" * 64)

    stakes = (Transfer.objects.filter(key__contains=str(h.pk), kind="stake") for h in machines)
    next(stakes).delete()
    next(stakes).update(key="gift")
    next(stakes).update(made_at=F("made_at") - timedelta(seconds=1))
    next(stakes).update(made_at=F("made_at") - timedelta(days=900))
    Wallet.objects.filter(pk=player.user.pk).update(balance_cents=F("balance_cents") + 1)


def damage_the_rest():
    from django.db.models import F

    from accounts.events import Actor
    from accounts.models import Action, Transfer
    from games.audit.models import Day, Hour, Report
    from games.jackpot.models import MeterRow
    from games.tournaments.models import Departure, Result

    for number, change in {
        3: {"made_at": F("made_at") - timedelta(hours=1)},
        4: {"player": None},
        5: {"flush_cents": 70_00},
        7: {"closing_cents": F("closing_cents") + 1},
        9: {"payout_cents": 1},
    }.items():
        MeterRow.objects.filter(number=number).update(**change)
    MeterRow.objects.filter(number=11).delete()

    Departure.objects.all().delete()
    Transfer.objects.filter(kind="prize", amount_cents=10_00).delete()
    Result.objects.filter(place=1).update(prize_cents=1)

    sealed = Day.objects.order_by("date")
    *_, first, second, third, fourth, fifth = (sealed.filter(pk=day.pk) for day in sealed)
    first.update(seal="1" * 64)
    second.delete()
    third.update(seal_version=9)
    hours = Hour.objects.filter(report__date=fourth.get().date)
    Hour.objects.filter(pk=hours.first().pk).update(result={"digests": ["0"]})
    Day.objects.create(**fifth.values().get() | {"date": "2020-01-01"})
    Report.objects.update(mail_after=None)
    Actor().log(Action.GUARDS_PUT_BACK, after={"guards": ["one", "another"]})


def audit(guards):
    """Audit the site in each way, and give what `casino audit --json` printed each time."""
    from django.core.management import call_command

    from games.audit.checks import luck
    from games.jackpot.models import Meter

    def printed(*arguments):
        with suppress(SystemExit):
            call_command("audit", "--json", *arguments, stdout=(output := io.StringIO()))
        return json.loads(output.getvalue())

    meter = Meter.objects.values().get()
    with time_machine.travel(AUDITED_AT, tick=False):
        guards.remove()
        Meter.objects.update(cents=meter["cents"] + 1)
        with patch.object(luck, "ALARM_BELOW", 1e9):  # so that every test of luck is a finding
            the_day = printed("--date", DAY, "--expect", "2" * 64)
        Meter.objects.all().delete()
        everything = printed("--all")
        Meter.objects.create(**meter)
        guards.install()
    return [the_day, everything]


def live(made, clock):
    from casino.common import guards
    from django.core import mail
    from django.core.management import call_command
    from django.db import connection
    from django.utils import timezone
    from games.audit.mailing import report_mail

    from accounts import outbox
    from accounts.events import Actor
    from games.audit import review_queue
    from games.audit.models import Delivery, Finding, Report
    from tests.support.players import Player

    outbox.thread.wake = lambda: None
    call_command("migrate", verbosity=0)
    manager = Player("manager", "manager")
    player = play(manager)
    Player("auditor", "auditor")
    clock.move_to("2026-01-13T11:00:00Z")
    call_command("audit", stdout=io.StringIO())
    with guards.lifted():
        damage_the_hands(player)
        damage_the_rest()
    printed = audit(guards)
    review_queue.review(
        Actor(manager.user, "Known to player 1"), {f.fingerprint for f in Finding.objects.all()}, []
    )

    # A failed report has reached one of its two readers, and a player's mail has not gone at all.
    report = Report.objects.get(purpose="recheck")
    report_mail.send_now(report)
    Report.objects.update(mail_after=None)
    Report.objects.filter(pk=report.pk).update(mail_after=timezone.now(), mailed_at=None)
    Delivery.objects.filter(address="auditor@example.org").update(fate="waiting")
    outbox.post(mail.EmailMessage("Waiting", "A link", to=["regular@example.org"]))

    sent = mail.outbox[-1]
    facts = {"printed": printed, "text": sent.body, "html": sent.alternatives[0].content}
    (made / "facts.json").write_text(json.dumps(facts))
    call_command("backup", str(made / "backup.zip"))
    connection.close()


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    with time_machine.travel(f"{DAY}T12:00:00Z") as clock:
        django.setup()
        setup_test_environment()
        live(Path(sys.argv[1]), clock)
