from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Transfer, User
from casino.player import closure
from tests.support.mail import delivered, link_in
from tests.support.players import PASSWORD, Player, sign_up

pytestmark = pytest.mark.django_db


class Guest(Player):
    def __init__(self, client=None, **form):
        self.client = client or Client()
        self.answer = self.client.post("/guest/", form)
        self.user = User.objects.filter(pk=self.client.session.get("_auth_user_id")).first()


def test_only_a_post_makes_a_guest_who_gets_the_usual_grant(client):
    for path in ("/", "/guest/", "/double-joker/", "/caribbean-stud/rules/"):
        assert "Play now" in client.get(path).text
    assert not User.objects.exists()
    guest = Guest(client, next="/caribbean-stud/")
    assert guest.answer.url == "/caribbean-stud/"
    assert guest.balance_cents == Transfer.objects.get(kind="grant").amount_cents == 1000_00
    assert guest.get("me/").json()["is_guest"] is True
    assert Guest(client).user == guest.user  # a second tap makes nobody new


def test_a_guest_is_never_sent_on_to_another_site():
    assert Guest(next="//example.org/").answer.url == "/"


def test_guests_can_be_turned_off(client, settings):
    settings.CASINO_GUESTS = False
    assert "Play now" not in client.get("/").text
    assert client.get("/double-joker/").url == "/accounts/login/?next=/double-joker/"
    assert Guest(client).user is None


def test_guests_are_made_within_a_rate(settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"guest": "2/m/ip"}
    assert [Guest().answer.status_code for _ in range(3)] == [302, 302, 429]


@pytest.mark.parametrize("name", ["Zoë Smith", "李小龍", "<b>operator</b>", "operator"])
def test_a_display_name_is_text_and_never_a_username(operator, name):
    guest = Guest(name=f"  {name} ")
    assert guest.user.display_name == name
    assert guest.user.username == f"guest #{guest.user.pk}"
    assert "<b>operator" not in guest.client.get("/account/").text
    listed = operator.client.get("/admin/accounts/user/").text
    assert "shown as “<bdi>" in listed
    assert ">Guest<" in listed
    assert "<b>operator" not in listed


def test_signing_up_keeps_the_balance_the_hands_the_limit_and_the_time_out():
    guest = Guest()
    hand = guest.play("flush")
    guest.limit(50_00)
    guest.post("me/time-out/", {"days": 3})
    before = guest.get("me/").json()
    assert before["timed_out_until"]
    sign_up(guest.client)
    guest.client = Client()
    guest.client.post("/accounts/login/", {"login": "newcomer", "password": PASSWORD})
    changed = {"username": "Newcomer", "email": "new@example.org", "is_guest": False}
    now = guest.get("me/").json()
    assert now == before | {name: changed[name] for name in changed.keys() & now.keys()}
    assert [each["id"] for each in guest.get("hands/").json()["results"]] == [hand["id"]]


def test_where_addresses_are_confirmed_they_play_on_as_a_guest_until_then(settings, smtp):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    guest = Guest()
    sign_up(guest.client)
    assert "follow the link that we sent" in guest.client.get("/account/").text
    assert guest.play("flush")["payout_cents"] == 5_00
    guest.client.post(link_in(delivered(smtp)[0]))
    member = User.objects.get()
    assert (member.is_guest, member.email, member.hands.count()) == (False, "new@example.org", 1)


def test_signing_out_or_in_first_warns_of_what_is_lost():
    guest = Guest()
    for path in ("/accounts/logout/", "/accounts/login/"):
        assert "you lose your balance of $1,000.00" in guest.client.get(path, follow=True).text


def test_a_guest_lasts_thirty_days_from_the_last_visit(time_machine):
    start, regular, gone = timezone.now(), Guest(), Guest(name="Gone")
    gone.play("flush")
    for day, is_gone in [(29, False), (31, True), (58, True)]:
        time_machine.move_to(start + timedelta(days=day))
        closure.close_expired_guests()
        assert regular.get("me/").status_code == 200
        assert User.objects.get(pk=gone.user.pk).is_active is not is_gone
    closed = User.objects.get(pk=gone.user.pk)
    assert (closed.display_name, closed.hands.count(), gone.balance_cents) == ("", 1, 0)


def test_a_guest_closes_their_account_with_no_password():
    guest = Guest()
    guest.client.post("/account/close/", {"understood": "on"})
    assert not User.objects.get().is_active


@pytest.mark.parametrize("who", [Guest, Player])
def test_a_browser_gets_no_new_guest_during_its_players_time_out(who, time_machine):
    player = who()
    player.post("me/time-out/", {"days": 3})
    player.client.post("/accounts/logout/")
    refused = Guest(player.client)
    assert refused.user is None
    assert "is taking a time-out until" in refused.answer.text
    assert Guest().user
    time_machine.move_to(timezone.now() + timedelta(days=3, minutes=1))
    assert Guest(player.client).user


def test_another_accounts_confirmation_link_warns_a_guest_first(settings, smtp):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    sign_up(Client())
    guest = Guest()
    page = guest.client.get(link_in(delivered(smtp)[0]), follow=True)
    assert "you lose your balance" in page.text
    assert guest.get("me/").status_code == 200


def test_a_refused_sign_up_leaves_a_guests_link_working(settings, smtp):
    settings.ACCOUNT_EMAIL_VERIFICATION, settings.ACCOUNT_PREVENT_ENUMERATION = "mandatory", True
    guest = Guest()
    sign_up(guest.client)
    sign_up(Client(), username="other", password1="short")
    assert "that link is the only way back" in guest.client.get("/accounts/logout/").text
    guest.client.post(link_in(delivered(smtp)[0]))
    assert not User.objects.get().is_guest


def test_an_address_that_a_guest_never_confirmed_is_free(settings, smtp):
    settings.ACCOUNT_EMAIL_VERIFICATION, settings.ACCOUNT_PREVENT_ENUMERATION = "mandatory", True
    sign_up(Guest().client)
    sign_up(Client(), username="owner")
    assert User.objects.get(username="owner").email == "new@example.org"


def test_a_guest_who_signs_up_sees_this_sign_in_listed():
    guest = Guest()
    sign_up(guest.client)
    assert guest.user.usersession_set.get().session_key == guest.client.session.session_key


def test_play_now_in_a_second_tab_opens_the_game():
    client = Client(enforce_csrf_checks=True)
    form = {"csrfmiddlewaretoken": client.get("/").context["csrf_token"], "next": "/double-joker/"}
    assert Guest(client, **form).answer.url == "/double-joker/"
    assert client.post("/guest/", form, follow=True).request["PATH_INFO"] == "/double-joker/"
    assert User.objects.count() == 1


def test_a_program_that_sends_two_passwords_has_them_compared(client):
    assert "not the same" in sign_up(client, password2="another long phrase").text
    sign_up(client, password2=PASSWORD)
    assert User.objects.count() == 1
