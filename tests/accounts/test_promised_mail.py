"""No page tells someone to follow a link that is not coming, or reveals who has an account."""

import re

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import OutgoingMail
from tests.support.mail import delivered
from tests.support.players import Guest, sign_up

RESET = "/accounts/password/reset/"


@pytest.fixture
def confirming(db, settings, smtp):
    settings.ACCOUNT_EMAIL_VERIFICATION, settings.ACCOUNT_PREVENT_ENUMERATION = "mandatory", True


@pytest.fixture
def changing(player):
    """A member whose new address is waiting for its link."""
    EmailAddress.objects.create(user=player.user, email=player.user.email, verified=True)
    return EmailAddress.objects.create(user=player.user, email="next@example.org")


def notices(page):
    return re.findall(r'<p class="message.*?</p>', page.text, re.DOTALL)


def test_a_guest_with_a_taken_address_is_sent_to_a_mail_that_explains(confirming, player, smtp):
    taken, free = Guest(), Guest()
    sign_up(taken.client, username="first", email=player.user.email)
    sign_up(free.client, username="second")
    (told,), (other,) = (notices(each.client.get("/account/")) for each in (taken, free))
    assert told.replace(player.user.email, "new@example.org") == other
    assert "link" not in told
    assert "link" not in taken.client.get("/accounts/logout/").text.partition("<main")[2]
    assert "To keep them for good, sign up with another" in delivered(smtp)[0].get_content()


def test_a_guest_is_told_that_their_address_was_refused(confirming, smtp):
    smtp.refusals["new@example.org"] = "550 No such user"
    sign_up((guest := Guest()).client)
    assert delivered(smtp) == []
    page = guest.client.get("/account/").text
    assert "the address was refused" in page
    assert "says how to go on" not in page


def test_a_reset_at_a_waiting_address_is_answered_by_a_mail_that_explains(
    confirming, changing, smtp
):
    waiting, unknown = (
        Client().post(RESET, {"email": address}, follow=True).text.partition("<main")[2]
        for address in ("Next@example.org", "nobody@example.org")
    )
    assert waiting == unknown
    mail = delivered(smtp)[0].get_content()
    assert "It has not been confirmed yet" in mail
    assert "/password/reset/key/" not in mail


def test_a_site_without_mail_refuses_a_reset_at_a_waiting_address(changing, client):
    assert "still waiting to be confirmed" in client.post(RESET, {"email": changing.email}).text
    assert not OutgoingMail.objects.exists()


def test_a_guest_is_offered_a_way_to_sign_in(db):
    guest = Guest()
    for path in ("/", "/account/", "/accounts/signup/", "/double-joker/"):
        assert re.search(r'href="/accounts/login/[^>]*>Sign in', guest.client.get(path).text), path
