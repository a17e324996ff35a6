from datetime import timedelta

import pytest
from django.http import HttpResponse
from django.test import Client
from django.utils import timezone
from django.utils.html import escape

from accounts.models import Transfer, User
from accounts.services import closure
from casino.tasks import forget_what_has_expired
from tests.support.mail import delivered, link_in
from tests.support.players import PASSWORD, Guest, Player, sign_up
from tests.support.tournaments import Hosted

pytestmark = pytest.mark.django_db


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
    assert f"“<bdi>{escape(name)}</bdi>”" in listed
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
    assert "Our mail to that address says how to go on" in guest.client.get("/account/").text
    assert guest.play("flush")["payout_cents"] == 5_00
    guest.client.post(link_in(delivered(smtp)[0]))
    member = User.objects.get()
    assert (member.is_guest, member.email, member.hands.count()) == (False, "new@example.org", 1)


def test_a_guest_continues_after_signing_in_to_another_account(player, settings):
    guest = Guest(name="Ada")
    guest.play("flush")
    page = guest.client.get("/accounts/login/", follow=True).text
    assert "continue as a guest later, with your $1,003.75" in page
    guest.client.post("/accounts/logout/")
    guest.client.post("/accounts/login/", {"login": "player", "password": PASSWORD})
    assert guest.get("me/").json()["username"] == "player"
    guest.client.post("/accounts/logout/")
    settings.CASINO_GUESTS = False  # which stops only new ones
    assert "Continue as <bdi>Ada" in guest.client.get("/double-joker/", follow=True).text
    assert Guest(guest.client).user == guest.user


def test_a_waiting_guest_enters_a_tournament_as_themselves(operator):
    guest, tournament = Guest(name="Ada"), Hosted(operator)
    browser = guest.in_a_copy_of_the_browser()
    assert 'value="Ada"' in browser.get(tournament.url).text
    browser.post(tournament.url, {"name": "Ada"})
    assert guest.user.entries.count() == 1


@pytest.mark.parametrize(
    ("end", "told"),
    [
        (sign_up, "has signed up"),
        (lambda client: client.post("/account/close/", {"understood": "on"}), "has been closed"),
        (lambda client: client.post("/guest/forget/"), "can no longer be opened"),
    ],
)
def test_a_guests_key_ends_with_a_sign_up_a_closure_or_a_wish_to_be_forgotten(end, told):
    guest = Guest()
    copy = guest.in_a_copy_of_the_browser()
    end(guest.client)
    guest.client.post("/accounts/logout/")
    assert 'class="message returning"' not in guest.client.get("/").text
    assert User.objects.get().guest_key_hash == ""
    assert told in copy.get("/").text
    assert Guest(copy).user != guest.user


@pytest.mark.parametrize("cookie", ["", "1-1:" + "a" * 64, "9" * 30 + "-1:x", "\x00", "é"])
def test_a_made_up_key_opens_nobodys_account(cookie):
    keyless = Guest().user
    User.objects.update(guest_key_hash="")
    (stranger := Client()).cookies.load({"casino--guest": cookie, "sessionid": cookie})
    assert stranger.get("/").status_code == 200
    assert Guest(stranger).user != keyless


def test_a_guest_lasts_thirty_days_on_which_the_site_ran(time_machine):
    start, regular, gone = timezone.now(), Guest(), Guest(name="Gone")
    gone.play("flush")
    for day in range(1, 33):
        time_machine.move_to(start + timedelta(days=day))
        for _ in range(2):
            closure.close_expired_guests()
        if day % 29 == 0:
            assert regular.get("me/").status_code == 200
        if day != 31:  # which it is depends on the hour
            assert User.objects.get(pk=gone.user.pk).is_active is (day < 31)
    assert regular.get("me/").status_code == 200
    closed = User.objects.get(pk=gone.user.pk)
    assert (closed.display_name, closed.hands.count(), gone.balance_cents) == ("", 1, 0)


def test_a_year_with_the_laptop_off_or_the_clock_ahead_is_one_day(time_machine):
    guest = Guest()
    time_machine.move_to(timezone.now() + timedelta(days=365))
    closure.close_expired_guests()
    forget_what_has_expired()
    assert guest.get("me/").status_code == 401
    assert Guest(guest.client).user == guest.user
    assert guest.balance_cents == 1000_00


def test_a_guest_closes_their_account_with_no_password():
    guest = Guest()
    guest.client.post("/account/close/", {"understood": "on"})
    assert not User.objects.get().is_active


@pytest.mark.parametrize("who", [Guest, Player])
def test_a_browser_gets_no_new_guest_during_its_players_time_out(who, time_machine):
    player = who()
    player.post("me/time-out/", {"days": 3})
    player.client.post("/accounts/logout/")
    player.client.post("/guest/forget/")
    refused = Guest(player.client)
    assert refused.user is None
    assert "is taking a time-out until" in refused.answer.text
    assert Guest().user
    time_machine.move_to(timezone.now() + timedelta(days=3, minutes=1))
    assert Guest(player.client).user


def test_a_waiting_guest_is_no_way_around_a_time_out_but_may_sit_out_their_own(player):
    guest = Guest()
    guest.post("me/time-out/", {"days": 1})
    assert Guest(guest.in_a_copy_of_the_browser()).user == guest.user
    guest.client.force_login(player.user)
    guest.post("me/time-out/", {"days": 3})
    assert Guest(guest.in_a_copy_of_the_browser()).user is None


def test_a_cookie_of_the_last_release_holds_only_accounts_that_are_older(player, time_machine):
    player.post("me/time-out/", {"days": 3})
    for days_earlier, is_barred in [(0, True), (1, False)]:
        time_machine.move_to(timezone.now() - timedelta(days=days_earlier))
        (written := HttpResponse()).set_signed_cookie("players", f"99.{player.user.pk}")
        time_machine.move_to(timezone.now() + timedelta(days=days_earlier))
        (browser := Client()).cookies = written.cookies
        assert (Guest(browser).user is None) is is_barred


def test_another_accounts_confirmation_link_warns_a_guest_first(settings, smtp):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    sign_up(Client())
    guest = Guest()
    page = guest.client.get(link_in(delivered(smtp)[0]), follow=True)
    assert "first sign out of this guest" in page.text
    assert guest.get("me/").status_code == 200


def test_a_refused_sign_up_leaves_a_guests_link_working(settings, smtp):
    settings.ACCOUNT_EMAIL_VERIFICATION, settings.ACCOUNT_PREVENT_ENUMERATION = "mandatory", True
    guest = Guest()
    sign_up(guest.client)
    sign_up(Client(), username="other", password1="short")
    assert "unless your address has been confirmed" in guest.client.get("/accounts/logout/").text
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
