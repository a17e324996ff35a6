"""Three days of a site's life. make.py runs this inside a released commit's own code."""

import json
import os
import sys
from pathlib import Path

import django
import time_machine


def live(made, clock):
    from allauth.mfa.totp.internal.auth import TOTP
    from django.core.management import call_command
    from django.db import connection

    from accounts import api_tokens
    from games.audit.models import Day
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
    facts = {
        "password": PASSWORD,
        "token": api_tokens.issue(player.user, "bot"),
        "me": player.get("me/").json(),
        "open_hands": left_open,
        "seals": {str(day.date): day.seal for day in Day.objects.all()},
    }
    (made / "facts.json").write_text(json.dumps(facts))
    call_command("backup", str(made / "backup.zip"))
    connection.close()


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    with time_machine.travel("2026-01-07T12:00:00Z") as clock:
        django.setup()
        django.conf.settings.ALLOWED_HOSTS.append("testserver")
        live(Path(sys.argv[1]), clock)
