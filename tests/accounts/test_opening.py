from django.core.management import call_command

from accounts.models import Transfer, User
from accounts.services.profile import open_account


def test_saving_a_user_makes_no_money(db):
    User.objects.create_user("made-in-the-shell")
    assert not Transfer.objects.exists()


def test_an_account_is_opened_once_at_its_first_sign_in(db, client):
    user = User.objects.create_user("made-in-the-shell")
    client.force_login(user)
    open_account(user)
    assert client.get("/api/v1/me/").json()["balance_cents"] == 1000_00
    assert Transfer.objects.count() == 1


def test_createsuperuser_opens_the_account(db):
    call_command("createsuperuser", interactive=False, username="root", email="root@example.org")
    assert User.objects.get().wallet.balance_cents == 1000_00
