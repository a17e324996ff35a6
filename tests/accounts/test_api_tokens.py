import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Token
from accounts.services import credentials
from tests.support.players import Player


@pytest.fixture
def bot(operator):
    """An operator, known only by a token."""
    secret = credentials.issue_token(operator.user, "bot")
    operator.client = Client(
        enforce_csrf_checks=True, headers={"Authorization": f"bearer  {secret} "}
    )
    return operator


def test_a_token_is_shown_once_stored_hashed_and_revoked(player):
    page = player.retype_password().post("/account/tokens/new/", {"name": "<b>=bot"}).text
    secret = re.search(r"casino_[-\w]{43}", page)[0]
    listed = player.client.get("/account/tokens/").text
    assert "&lt;b&gt;=bot" in listed
    assert secret[7:] not in listed + str(Token.objects.values().get())
    assert "already have" in player.client.post("/account/tokens/new/", {"name": "<b>=bot"}).text

    for who, status in [(Player("other"), 200), (player, 401)]:
        who.client.post("/account/tokens/", {"revoke": Token.objects.get().pk})
        # With a good cookie too: a bad token does not fall back on it.
        answer = player.client.get("/api/v1/me/", headers={"Authorization": f"Bearer {secret}"})
        assert answer.status_code == status


def test_a_token_plays_and_reads(bot):
    hand = bot.play("flush")
    assert bot.get("hands/").json()["results"][0]["id"] == hand["id"]
    assert Token.objects.get().used_at


def test_a_token_changes_no_account_and_opens_no_page(bot):
    for path, body in [("me/loss-limit/", {"amount_cents": 1}), ("me/time-out/", {"days": 1})]:
        assert bot.post(path, body).json()["code"] == "not_signed_in"
    for path in ("/admin/", "/account/tokens/new/", "/account/close/", "/accounts/email/"):
        assert "/accounts/login/" in bot.client.get(path, follow=True).redirect_chain[-1][0]


@pytest.mark.parametrize("path", ["/account/tokens/new/", "/account/close/"])
def test_the_password_is_asked_for_again_after_five_minutes(player, time_machine, path):
    client = player.retype_password()
    time_machine.move_to(timezone.now() + timedelta(minutes=6))
    answer = client.post(path, {"name": "bot", "understood": "on"})
    assert answer.url.startswith("/accounts/reauthenticate/")


def test_a_player_has_twenty_tokens_at_most(player):
    for number in range(20):
        credentials.issue_token(player.user, str(number))
    assert "Revoke one" in player.retype_password().post("/account/tokens/new/", {"name": "x"}).text
