import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import TOTP
from allauth.mfa.utils import decrypt
from django.db import connection
from django.test import Client

from accounts.models import User

PASSWORD = "a long enough phrase"


def sign_up(client, **fields):
    form = {"username": "Newcomer", "email": "new@example.org"}
    form |= {"password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", form | fields)


def test_signing_up_signs_in_with_a_thousand_dollars(db, client):
    sign_up(client)
    assert client.get("/api/v1/me/").json() == {"username": "Newcomer", "balance_cents": 1000_00}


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


def test_without_smtp_mail_is_a_file_and_its_link_is_printed(
    db, client, settings, tmp_path, capsys
):
    settings.EMAIL_BACKEND, settings.CASINO_DATA_DIR = "casino.mail.FolderBackend", tmp_path
    sign_up(client)
    (saved,) = tmp_path.glob("mail/*.eml")
    assert "To: new@example.org" in saved.read_text()
    client.post(re.search(r"http\S+", capsys.readouterr().err)[0])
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


def test_a_mailed_link_resets_the_password_once(player, client, smtp):
    client.post("/accounts/password/reset/", {"email": "PLAYER@example.org"})
    link = re.search(r"http\S+", smtp.mails[0].get_content())[0]
    client.post(client.get(link).url, {"password1": PASSWORD, "password2": PASSWORD})
    assert User.objects.get().check_password(PASSWORD)
    assert "no longer works" in client.get(link, follow=True).text
