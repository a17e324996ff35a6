"""An account always has an address, and a mistyped one can be corrected."""

from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.test import Client

from accounts.models import Exclusion, User, Wallet
from accounts.services import closure, email_addresses, time_outs
from tests.support.mail import delivered, link_in
from tests.support.players import PASSWORD, Player, sign_up


@pytest.fixture
def smtp(smtp, db, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION, settings.ACCOUNT_PREVENT_ENUMERATION = "mandatory", True
    return smtp


def test_the_only_address_cannot_be_removed(player):
    player.retype_password().post(
        "/accounts/email/", {"email": player.user.email, "action_remove": ""}
    )
    assert User.objects.get().email == "player@example.org"


def test_the_upgrade_gives_back_a_lost_address_with_its_time_out(player):
    User.objects.update(email="")
    EmailAddress.objects.create(user=player.user, email="moved@example.org")
    time_outs.begin(player.user.pk, 365)
    assert not Exclusion.objects.exists()
    import_module("accounts.migrations.0004_lost_addresses").give_back(apps, None)
    assert User.objects.get().email == "moved@example.org"
    closure.close(player.user.pk)
    assert Player("moved").get("me/").json()["timed_out_until"]


@pytest.mark.parametrize("first", ["typo@example.org", "player@example.org", "new@example.org"])
def test_the_same_name_and_password_correct_a_sign_up_and_end_its_link(player, smtp, first):
    sign_up(Client(), email=first)
    other = {"password1": "someone else's phrase"}
    assert "already exists" in sign_up(Client(), email="x@example.org", **other).text
    sign_up(client := Client())
    old, new = delivered(smtp)
    Client().post(link_in(old))
    assert not EmailAddress.objects.filter(verified=True).exists()
    client.post(link_in(new))
    assert client.get("/api/v1/me/").json()["username"] == "Newcomer"


def test_the_name_can_be_corrected_too(client, smtp):
    for name in ("cat", "cathy"):
        sign_up(client, username=name)
    client.post(link_in(delivered(smtp)[1]))
    assert client.get("/api/v1/me/").json()["username"] == "cathy"


def test_a_confirmed_account_is_never_replaced(smtp):
    sign_up(Client())
    email_addresses.confirm(User.objects.get())
    assert "already exists" in sign_up(Client(), email="x@example.org").text


def test_guesses_through_the_sign_up_form_are_as_slow_as_any(smtp):
    sign_up(Client())
    for guess in range(5):
        sign_up(Client(), email="x@example.org", password1=f"a wrong phrase {guess}")
    assert "already exists" in sign_up(Client(), email="x@example.org").text


def test_a_look_alike_name_corrects_no_sign_up(player, smtp):
    sign_up(Client(), username="Kate", email="player@example.org")
    assert "Use the letters A to Z" in sign_up(Client(), username="\N{KELVIN SIGN}ate").text


def test_a_suspended_sign_up_is_not_replaced(smtp):
    sign_up(Client())
    Wallet.objects.update(is_suspended=True)
    assert "already exists" in sign_up(Client()).text


@pytest.mark.parametrize("address", ["player@example.org", "nobody@example.org"])
def test_no_count_of_tries_or_mails_tells_whether_an_address_has_an_account(player, smtp, address):
    sign_up(Client(), email=address)
    for _ in range(6):
        page = Client().post("/accounts/login/", {"login": "newcomer", "password": PASSWORD}).text
    assert "Too many wrong passwords" in page
    form = {"email": address, "action_add": ""}
    page = Player("curious").retype_password().post("/accounts/email/", form, follow=True).text
    assert "We are sending a link" in page


def test_a_link_is_sent_again_but_not_twice_running_nor_to_a_stranger(player, smtp):
    def ask_for(address):
        form = {"email": address, "action_send": ""}
        return player.client.post("/accounts/email/", form, follow=True).text

    ask_for("stranger@example.org")
    assert "We are sending a link" in ask_for("Player@example.org")
    assert "No link was sent" in ask_for("player@example.org")
    (mail,) = delivered(smtp)
    player.client.post(link_in(mail))
    assert "already confirmed" in ask_for("player@example.org")


def test_signing_in_with_an_unconfirmed_address_sends_its_link(player, smtp):
    EmailAddress.objects.all().delete()  # as for an account that was made in a shell
    Client().post("/accounts/login/", {"login": "player", "password": PASSWORD})
    (mail,) = delivered(smtp)
    Client().post(link_in(mail))
    assert EmailAddress.objects.get().verified
