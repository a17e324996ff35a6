from datetime import timedelta

import pytest
from allauth.mfa.models import Authenticator
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts import ledger
from accounts.models import Transfer
from accounts.refusals import Suspended
from accounts.services import credentials, email_addresses
from accounts.services.refill import refill
from core import gaming_day
from games.audit import services as audit_services
from tests.support.mail import delivered
from tests.support.players import PASSWORD, Player, sign_up


def close(player):
    return player.retype_password().post("/account/close/", {"understood": "on"}, follow=True).text


def test_closing_leaves_no_personal_detail_and_every_seal_holds(db, time_machine):
    def next_day():
        day = gaming_day.today()
        time_machine.move_to(gaming_day.end(timezone.now()) + timedelta(hours=4))
        return day, [*audit_services.audit(day)][-1]

    player = Player("leaver")
    email_addresses.confirm(player.user)
    credentials.issue_token(player.user, "the leaver's bot")
    Client(headers={"User-Agent": "leaver"}).post(
        "/accounts/login/", {"login": "leaver@example.org", "password": PASSWORD}
    )
    Authenticator.objects.create(user=player.user, type="recovery_codes", data={"of": "leaver"})
    player.client.post("/account/", {"time_zone": "Asia/Tokyo"})
    player.play("flush")
    first_day, sealed = next_day()

    assert "Your account is closed" in close(player)
    last = Transfer.objects.latest("pk")
    assert (last.kind, last.amount_cents, player.balance_cents) == ("closure", -1003_75, 0)
    assert player.get("me/").status_code == 401
    kept = [[*model.objects.values()] for model in apps.get_models()]
    kept += [session.get_decoded() for session in Session.objects.all()]
    for detail in ("leaver", "Tokyo", player.user.password):
        assert detail not in str(kept)
    with pytest.raises(Suspended):  # as for a request that was already on its way
        refill(player.user.pk)
    assert (
        next_day()[1].failures == [*audit_services.audit(first_day, sealed.seal)][-1].failures == 0
    )
    assert sign_up(Client(), username="leaver", email="leaver@example.org").status_code == 302


def test_an_account_with_an_open_hand_or_a_role_stays_open(player, operator):
    player.deal("flush")
    assert "Finish your open hand of Double Joker" in close(player)
    assert "You are an operator" in close(operator)
    assert (player.balance_cents, operator.balance_cents) == (998_75, 1000_00)


def test_a_closure_that_leaves_money_is_a_finding(player):
    ledger.post(ledger.lock(player.user.pk), [ledger.closure(player.user.pk, 1)], timezone.now())
    assert (
        audit_services.finish(audit_services.begin_today()).findings.get().code == "stray_transfer"
    )


def test_a_manager_closes_an_account_once_no_hand_is_open_and_its_owner_is_told(
    player, operator, smtp
):
    email_addresses.confirm(player.user)
    hand = player.deal("flush")
    assert "First finish it" in operator.look_after(player, "close", understood="on")
    player.decide(hand)
    assert "is required" in operator.look_after(player, "close")

    assert "told by mail" in operator.look_after(player, "close", understood="on")

    (mail,) = delivered(smtp)
    assert (mail["To"], "closed your account player" in mail.get_content()) == (
        "player@example.org",
        True,
    )
    assert (player.balance_cents, player.get("me/").status_code) == (0, 401)
    assert player.user.events.get(action="account_closed").actor == operator.user
    assert "take that role away" in operator.look_after(
        Player("helper", "support"), "close", understood="on"
    )
