"""Mail to players: it holds up no request, is tried again, and the pages say how it stands."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import OutgoingMail
from tests.support import services
from tests.support.mail import delivered, link_in
from tests.support.players import sign_up
from tests.support.site import serving
from tests.support.visitor import Visitor

WAITING_PAGE = "/accounts/confirm-email/"


@pytest.fixture
def smtp(smtp, db, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION, settings.ACCOUNT_PREVENT_ENUMERATION = "mandatory", True
    return smtp


@pytest.mark.slow
def test_play_goes_on_beside_a_silent_mail_server_and_the_mail_outlives_a_restart(site_folder):
    with services.SMTPServer() as smtp:
        settings = {"EMAIL_URL": smtp.url, "CASINO_FROM_EMAIL": "casino@example.org"}
        with serving(site_folder, "--web-only", **settings) as site:
            player = Visitor(site)
            player.sign_up("player")
            (mail,) = services.eventually(lambda: smtp.mails)
            player.post(link_in(mail).removeprefix(site.url))

            smtp.is_silent = True
            for number in range(5):
                assert "We are sending you a mail" in Visitor(site).sign_up(f"new{number}").text
            assert player.play()["state"] == "settled"
            assert site.output.count("was not sent") < 5  # so the sign-ups waited for no time-out
            smtp.is_down, smtp.is_silent = True, False
            services.eventually(lambda: site.output.count("will be tried again") >= 5)
        smtp.is_down = False
        with serving(site_folder, "--web-only", **settings):
            services.eventually(lambda: len({each["To"] for each in smtp.mails}) == 6, seconds=150)
    assert "example.org" not in site.output


def test_a_delay_is_told_and_the_mail_goes_once_the_server_is_back(
    client, smtp, operator, time_machine
):
    time_machine.move_to(timezone.now(), tick=False)  # or a slow page would make the retry due
    smtp.is_down = True
    sign_up(client)
    assert delivered(smtp) == []
    assert "Our mail is delayed" in client.get(WAITING_PAGE).text
    assert "1 mail has not gone out" in operator.client.get("/admin/").text

    smtp.is_down = False
    assert delivered(smtp) == []  # not yet due
    time_machine.move_to(timezone.now() + timedelta(seconds=3))
    assert [mail["To"] for mail in delivered(smtp)] == ["new@example.org"]
    assert "delayed" not in client.get(WAITING_PAGE).text
    assert not OutgoingMail.objects.exists()


def test_a_refused_address_is_told_to_that_visitor_alone_and_holds_up_no_other(client, smtp):
    smtp.refusals["typo@example.org"] = "550 No such mailbox"
    sign_up(client, email="typo@example.org")
    sign_up(other := Client(), username="other")
    assert [mail["To"] for mail in delivered(smtp)] == ["new@example.org"]
    page = client.get(WAITING_PAGE).text
    assert ("could not be delivered" in page, "We are sending" in page) == (True, False)
    assert "could not be delivered" not in other.get(WAITING_PAGE).text
    assert OutgoingMail.objects.get().encrypted == ""


def test_a_mail_is_given_up_after_a_day(client, smtp, time_machine):
    smtp.is_down = True
    sign_up(client)
    time_machine.move_to(timezone.now() + timedelta(hours=25))
    delivered(smtp)
    page = client.get(WAITING_PAGE).text
    assert ("mail was not working" in page, "Signing in" in page) == (True, True)


@pytest.mark.parametrize(
    ("reply", "is_told_to_all"),
    [("452 4.2.2 Mailbox full", False), ("530 Sign in first", True), ("554 5.7.1 No relay", True)],
)
def test_what_may_pass_is_tried_again_and_told_to_those_whom_it_affects(
    client, smtp, time_machine, reply, is_told_to_all
):
    smtp.refusals["new@example.org"] = reply
    sign_up(client)
    assert delivered(smtp) == []
    assert "delayed" in client.get(WAITING_PAGE).text
    assert ("delayed" in Client().get(WAITING_PAGE).text) == is_told_to_all
    smtp.refusals.clear()
    time_machine.move_to(timezone.now() + timedelta(seconds=3))
    assert len(delivered(smtp)) == 1
