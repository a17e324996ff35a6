"""Three days of a site's life. make.py runs this inside the latest release's own code."""

import json
import os
import sys
from pathlib import Path

import django
import time_machine
from django.test.utils import setup_test_environment


def an_evening(manager):
    """What version 0.2.0 added: guests, lines, side bets, a shared hand and a tournament."""
    from django.test import Client

    from accounts.models import User
    from tests.support.players import Player
    from tests.support.side_bets import CLIENT_SEED
    from tests.support.tournaments import Hosted

    guest = Player.__new__(Player)
    guest.client = Client()
    guest.client.post("/guest/", {"name": "Zoë"})
    guest.user = User.objects.get(is_guest=True)
    member = Player("member")
    tournament = Hosted(manager, hands=2, unit="0.25", prize_1="25")
    tournament.enter(guest, member)
    for entrant in (guest, member, guest, member):
        entrant.decide(entrant.bet().json())
    tournament.do("end")
    tournament.confirm()

    for game, lines in (("deuces-wild", 10), ("double-joker", 3)):
        member.decide(member.bet(game, lines=lines).json(), hold=[0, 1])
    for move in ("bet", "fold"):
        hand = member.bet("caribbean-stud", side_bet=True, client_seed=CLIENT_SEED).json()
        member.decide(hand, move)
    member.client.post(f"/hands/{hand['id']}/share/")
    return guest, member, tournament


def live(made, clock):
    from allauth.mfa.totp.internal.auth import TOTP
    from django.core.management import call_command
    from django.db import connection

    from accounts.services import credentials
    from games.audit.models import Day
    from games.models import Hand
    from games.sharing.models import SharedHand
    from tests.support.players import MACHINE, PASSWORD, STUD, Player

    call_command("migrate", verbosity=0)
    call_command("simulate", "--hands", "200", "--days", "2", "--seed", "1")
    manager, player = Player("manager", "manager"), Player("regular")
    TOTP.activate(manager.user, "SECRETSECRETSECR")
    manager.look_after(player, "adjust", direction="credit", amount="12.34")
    player.limit(500_00)
    for hold in ([], [0, 2], [0, 1, 2, 3, 4]):
        player.decide(player.bet(client_seed="007").json(), hold=hold)
    for move in ("bet", "fold"):
        player.decide(player.bet(STUD).json(), move)
    guest, member, tournament = an_evening(manager)
    left_open = [player.bet(game).json()["id"] for game in (MACHINE, STUD)]

    clock.move_to("2026-01-08T12:00:00.123456Z")
    call_command("audit")
    call_command("regrade")
    for name, path in {
        "hands.json": "/api/v1/hands/export.json",
        "hands.csv": "/api/v1/hands/export.csv",
        "data.json": "/account/data.json",
    }.items():
        (made / name).write_bytes(player.client.get(path).getvalue())
        (made / f"member-{name}").write_bytes(member.client.get(path).getvalue())
    facts = {
        "password": PASSWORD,
        "token": credentials.issue_token(player.user, "bot"),
        "me": player.get("me/").json(),
        "open_hands": left_open,
        "seals": {str(day.date): day.seal for day in Day.objects.all()},
        "settled_hands": Hand.objects.exclude(ended_at=None).count(),
        "guest_cookies": {name: cookie.value for name, cookie in guest.client.cookies.items()},
        "guest": guest.get("me/").json(),
        "tournament": tournament.state(),
        "meter_cents": member.get(f"games/{STUD}/jackpot/").json()["meter_cents"],
        "shared_hand": SharedHand.objects.get().get_absolute_url(),
    }
    (made / "facts.json").write_text(json.dumps(facts))
    call_command("backup", str(made / "backup.zip"))
    connection.close()


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    with time_machine.travel("2026-01-07T12:00:00Z") as clock:
        django.setup()
        setup_test_environment()
        live(Path(sys.argv[1]), clock)
