from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Exclusion, Wallet
from accounts.services import closure, email_addresses
from casino.tasks import forget_what_has_expired
from tests.support.mail import delivered, link_in
from tests.support.players import STUD, Player, sign_up


def time_out(player, days):
    return player.post("me/time-out/", {"days": days}).json()


def test_a_time_out_stops_bets_and_refills_but_not_an_open_hand_or_history(player, time_machine):
    hand = player.deal("dealer_wins")
    until = time_out(player, 2)["timed_out_until"]
    assert player.decide(hand).status_code == 200
    for refusal in (player.bet(), player.bet(STUD), player.post("me/refill/")):
        assert (refusal.status_code, refusal.json()["code"]) == (403, "timed_out")
        assert refusal.json()["lifts_at"][:19] == until[:19]
    assert hand["id"] in player.client.get("/hands/").text
    time_machine.move_to(timezone.now() + timedelta(days=2))
    assert (player.bet().status_code, player.get("me/").json()["timed_out_until"]) == (201, None)


def test_the_pages_form_sent_twice_adds_its_days_once(player):
    time_out(player, 7)
    shown_end = player.client.get("/account/limits/").context["time_out"].end
    for _ in range(2):
        form = {"days": 7, "understood": "on", "shown_end": shown_end}
        page = player.client.post("/account/limits/", form, follow=True).text
    assert "nothing more was added" in page
    assert (Wallet.objects.get().timed_out_until - timezone.now()).days == 13


def test_nobody_shortens_a_time_out(player, operator):
    until = time_out(player, 1826)["timed_out_until"]
    for task in ("suspend", "reinstate", "repair", "reset"):
        operator.look_after(player, task)
    assert time_out(player, 1)["timed_out_until"] == until


@pytest.mark.parametrize("days", [0, 1827, 1.5, "7", None])
def test_a_time_out_is_a_day_to_five_years(player, days):
    assert "days" in time_out(player, days)["errors"]


def test_a_time_out_outlives_its_account_as_a_hash(player):
    email_addresses.confirm(player.user)
    until = time_out(player, 30)["timed_out_until"]
    closure.close(player.user.pk)
    assert "player" not in str(Exclusion.objects.values().get())
    for name, address, expected in [
        ("a", " PLAYER@example.org", until),
        ("b", "b@example.org", None),
    ]:
        sign_up(client := Client(), username=name, email=address)
        assert client.get("/api/v1/me/").json()["timed_out_until"] == expected


def test_a_time_out_follows_a_change_of_address_and_stays_with_the_old_one(player, smtp):
    email_addresses.confirm(player.user)
    time_out(player, 30)
    player.retype_password().post(
        "/accounts/email/", {"email": "moved@example.org", "action_add": ""}
    )
    player.client.post(link_in(delivered(smtp)[0]))
    closure.close(player.user.pk)
    for name in ("moved", "player"):
        assert Wallet.objects.get(pk=Player(name).user.pk).is_timed_out


def test_nobody_can_tie_a_time_out_to_a_strangers_address(player):
    time_out(player, 1826)
    for action in ("action_add", "action_primary"):
        player.retype_password().post("/accounts/email/", {"email": "b@example.org", action: ""})
    time_out(player, 1826)
    closure.close(player.user.pk)
    for name in ("player", "b"):
        assert not Wallet.objects.get(pk=Player(name).user.pk).is_timed_out


@pytest.mark.parametrize("is_their_browser", [True, False])
def test_a_reset_ties_a_time_out_only_for_someone_who_has_played_as_that_account(
    player, smtp, is_their_browser
):
    time_out(player, 1826)
    player.client.post("/accounts/logout/")
    owner = player.client if is_their_browser else Client()
    owner.post("/accounts/password/reset/", {"email": "player@example.org"})
    form = owner.get(link_in(delivered(smtp)[0])).url
    owner.post(form, {"password1": "the owner's phrase", "password2": "the owner's phrase"})
    assert player.user.emailaddress_set.get().verified
    closure.close(player.user.pk)
    assert Wallet.objects.get(pk=Player().user.pk).is_timed_out is is_their_browser


def test_the_hash_is_forgotten_when_the_time_out_ends(player, time_machine):
    email_addresses.confirm(player.user)
    time_out(player, 1)
    for hours, kept in [(23, 1), (2, 0)]:
        time_machine.move_to(timezone.now() + timedelta(hours=hours))
        forget_what_has_expired()
        assert Exclusion.objects.count() == kept
