from datetime import timedelta

from django.apps import apps
from django.test import Client
from django.utils import timezone

from accounts import gaming_day, roles, tokens
from accounts.models import Transfer
from games.audit import jobs
from tests.support.players import Player, sign_up


def close(player):
    return player.retype_password().post("/account/close/", {"understood": "on"}, follow=True).text


def test_closing_leaves_no_personal_detail_and_every_seal_holds(db, time_machine):
    def next_day():
        day = gaming_day.today()
        time_machine.move_to(gaming_day.end(timezone.now()) + timedelta(hours=4))
        return day, [*jobs.audit(day)][-1]

    player = Player("leaver")
    roles.confirm_address(player.user)
    tokens.issue(player.user, "the leaver's bot")
    player.play("flush")
    first_day, sealed = next_day()

    assert "Your account is closed" in close(player)
    last = Transfer.objects.latest("pk")
    assert (last.kind, last.amount_cents, player.balance_cents) == ("closure", -1003_75, 0)
    assert player.get("me/").status_code == 401
    assert "leaver" not in str([[*model.objects.values()] for model in apps.get_models()])
    assert next_day()[1].failures == [*jobs.audit(first_day, sealed.seal)][-1].failures == 0
    assert sign_up(Client(), username="leaver", email="leaver@example.org").status_code == 302


def test_an_account_with_an_open_hand_or_a_role_stays_open(player, operator):
    player.deal("flush")
    assert "Finish your open hand of Double Joker" in close(player)
    assert "You are an operator" in close(operator)
    assert (player.balance_cents, operator.balance_cents) == (998_75, 1000_00)
