import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import TOTP
from allauth.mfa.utils import decrypt
from django.db import connection
from django.test import Client

from accounts import outbox
from accounts.models import User
from accounts.services import credentials, email_addresses
from tests.support.mail import delivered, link_in
from tests.support.players import PASSWORD, Player, sign_up


def test_signing_up_signs_in_with_a_thousand_dollars(db, client):
    sign_up(client)
    me = client.get("/api/v1/me/").json()
    assert (me["username"], me["balance_cents"]) == ("Newcomer", 1000_00)


@pytest.mark.parametrize("login", ["NEWCOMER", " New@Example.org "])
def test_signing_in_takes_the_name_or_the_address_in_any_case(db, client, login):
    sign_up(client)
    client.logout()
    client.post("/accounts/login/", {"login": login, "password": PASSWORD})
    assert client.get("/api/v1/me/").status_code == 200


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"username": "PLAYER"}, "already exists"),
        ({"email": "PLAYER@example.org"}, "already registered"),
        ({"username": "<b>x</b>"}, "letters A to Z"),
        ({"username": "=1+1"}, "letters A to Z"),
        ({"username": "Zoë"}, "letters A to Z"),
        ({"username": "玩家"}, "letters A to Z"),
        ({"email": "a@xn--ü.com"}, "No mail can be sent"),
        ({"username": "x" * 31}, "at most 30"),
    ],
)
def test_a_refused_sign_up_says_why(player, client, fields, reason):
    assert reason in sign_up(client, **fields).text
    assert User.objects.count() == 1


def test_a_private_site_asks_for_its_code(db, client, settings):
    settings.CASINO_SIGNUP_CODE = "Club"
    assert "not the code" in sign_up(client, code="guess").text
    assert not User.objects.exists()
    sign_up(client, code=" club ")
    assert User.objects.exists()


def test_without_smtp_mail_is_a_file_that_holds_the_link(db, client, settings, tmp_path, capsys):
    settings.EMAIL_BACKEND, settings.CASINO_DATA_DIR = (
        "accounts.mail_folder.FolderBackend",
        tmp_path,
    )
    assert "sending" not in client.get(sign_up(client).url).text
    assert "This site sends no mail" in client.get("/accounts/email/").text
    outbox.send_due()
    (saved,) = tmp_path.glob("mail/*.eml")
    assert "To: new@example.org" in saved.read_text()
    assert str(saved) in capsys.readouterr().err
    client.post(re.search(r"http\S+/confirm-email/\S+", saved.read_text())[0])
    assert User.objects.get().emailaddress_set.get().verified


def test_an_authenticators_secret_is_stored_encrypted(player):
    TOTP.activate(player.user, "SECRETSECRET")
    stored = Authenticator.objects.get().data["secret"]
    assert "SECRETSECRET" not in stored
    assert decrypt(stored) == "SECRETSECRET"


def test_a_form_sent_twice_at_once_makes_one_account_and_no_error(committed_db):
    def send(_):
        try:
            return sign_up(Client()).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        assert set(threads.map(send, range(2))) <= {200, 302}
    assert User.objects.count() == 1


def test_a_mailed_link_resets_the_password_once_and_revokes_tokens(player, client, smtp):
    credentials.issue_token(player.user, "bot")
    client.post("/accounts/password/reset/", {"email": "PLAYER@example.org"})
    link = link_in(delivered(smtp)[0])
    client.post(client.get(link).url, {"password1": PASSWORD, "password2": PASSWORD})
    assert User.objects.get().check_password(PASSWORD)
    assert "no longer works" in client.get(link, follow=True).text
    assert not player.user.tokens.exists()


@pytest.mark.parametrize("path", ["signup", "password/reset", "login", "email"])
def test_with_smtp_a_form_answers_a_known_address_as_an_unknown_one(player, smtp, settings, path):
    settings.ACCOUNT_EMAIL_VERIFICATION, settings.ACCOUNT_PREVENT_ENUMERATION = "mandatory", True
    email_addresses.confirm(player.user)

    def answer(name, address):
        client = Player(name).retype_password() if path == "email" else Client()
        form = dict.fromkeys(["password", "password1", "password2"], "not the right phrase")
        form |= {"username": f"{name}2", "email": address, "login": address, "action_add": ""}
        response = client.post(f"/accounts/{path}/", form, follow=True)
        assert response.status_code == 200
        page = response.text
        return re.sub(
            rf'{address}|{name}@example.org|value="\w{{64}}"', "", page.partition("<main")[2]
        )

    assert answer("first", "player@example.org") == answer("second", "nobody@example.org")


def test_with_smtp_what_follows_a_sign_up_does_not_tell_either(player, smtp, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION, settings.ACCOUNT_PREVENT_ENUMERATION = "mandatory", True

    def answers(name, address):
        mine = "another long phrase"
        sign_up(Client(), username=name, email=address, password1=mine)
        form = {"login": address, "password": mine}
        pages = [
            Client().post("/accounts/login/", form),
            sign_up(Client(), username=name, email="x@example.org"),
        ]
        return [
            (each.status_code, each.context["form"].errors, [*each.context["messages"]])
            for each in pages
        ]

    assert answers("first", "player@example.org") == answers("second", "nobody@example.org")


def test_a_pending_address_resets_no_password_and_blocks_no_sign_up(player, client, smtp):
    email_addresses.confirm(player.user)
    player.retype_password().post(
        "/accounts/email/", {"email": "typo@example.org", "action_add": ""}
    )
    client.post("/accounts/password/reset/", {"email": "typo@example.org"})
    assert "/reset/key/" not in delivered(smtp)[-1].get_content()
    sign_up(client, email="typo@example.org")
    assert User.objects.get(username="Newcomer").emailaddress_set.get().email == "typo@example.org"


def test_an_address_that_another_account_has_not_confirmed_is_not_taken(player, smtp, settings):
    settings.ACCOUNT_PREVENT_ENUMERATION = True
    Player("other")
    player.retype_password().post(
        "/accounts/email/", {"email": "other@example.org", "action_add": ""}
    )
    page = player.client.post(link_in(delivered(smtp)[0]), follow=True)
    assert "Another account has this address" in page.text


def test_a_player_ends_their_other_sign_ins(db):
    here, elsewhere = Client(), Client(headers={"User-Agent": "<b>Elsewhere"})
    sign_up(here)
    elsewhere.post("/accounts/login/", {"login": "newcomer", "password": PASSWORD})
    assert "&lt;b&gt;Elsewhere" in here.get("/accounts/sessions/").text
    here.post("/accounts/sessions/")
    assert [each.get("/api/v1/me/").status_code for each in (here, elsewhere)] == [200, 401]


def test_a_second_factor_needs_a_confirmed_address_which_can_still_be_changed(player, smtp):
    client = player.retype_password()
    assert "Confirm your address" in client.post("/accounts/2fa/totp/activate/", {"code": "1"}).text
    email_addresses.confirm(player.user)
    TOTP.activate(player.user, "SECRETSECRET")
    client.post("/accounts/email/", {"email": "moved@example.org", "action_add": ""})
    client.post(link_in(delivered(smtp)[0]))
    assert User.objects.get().email == "moved@example.org"


def test_a_new_password_cancels_a_pending_change_of_address(player):
    email_addresses.confirm(player.user)
    player.retype_password().post("/accounts/email/", {"email": "x@example.org", "action_add": ""})
    assert player.user.emailaddress_set.filter(email="x@example.org").exists()
    form = {"oldpassword": PASSWORD, **dict.fromkeys(["password1", "password2"], "another phrase")}
    player.client.post("/accounts/password/change/", form)
    assert not player.user.emailaddress_set.filter(email="x@example.org").exists()


def test_a_second_factor_under_a_lost_secret_key_says_so(player, client, settings):
    TOTP.activate(player.user, "SECRETSECRET")
    settings.SECRET_KEY = "another key altogether"
    client.post("/accounts/login/", {"login": "player", "password": PASSWORD})
    page = client.post("/accounts/2fa/authenticate/", {"code": "123456"}).text
    assert "reset your second factor" in page
