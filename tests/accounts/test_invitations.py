import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test import Client

from accounts.models import Event, MemberInvitation, User
from accounts.refusals import CannotBeDone
from accounts.services import closure, guests, invitations
from casino.runtime.logs import Formatter
from tests.support.club import accept, invite, make_it_private
from tests.support.mail import delivered, link_in
from tests.support.players import Guest, Player, sign_up
from tests.support.tournaments import Hosted


@pytest.fixture
def manager(operator):
    make_it_private(operator)
    return operator


@pytest.fixture
def confirming(settings, smtp):
    settings.ACCOUNT_EMAIL_VERIFICATION, settings.ACCOUNT_PREVENT_ENUMERATION = "mandatory", True
    return smtp


def members():
    found = User.objects.filter(is_staff=False, is_guest=False, is_active=True)
    return sorted(found.values_list("username", flat=True))


def test_an_empty_form_makes_a_link_for_one_that_stands_for_the_code(operator, settings, client):
    settings.CASINO_SIGNUP_CODE = "club"
    path = invite(operator)

    assert "Sign-up code" in client.get("/accounts/signup/").text
    form = client.get(path, follow=True)
    assert form.redirect_chain == [("/accounts/signup/", 302)]
    assert "Sign-up code" not in form.text
    accept(path, "first", client)
    accept(path, "second")

    assert members() == ["first"]
    assert Client().get(path).status_code == 404
    assert "a member already" in client.get(path, follow=True).text


def test_by_invitation_neither_a_stranger_nor_the_code_gets_in(manager, settings, client):
    settings.CASINO_SIGNUP_CODE = "club"

    assert "open the link in your invitation" in client.get("/accounts/signup/").text
    assert sign_up(client, code="club").status_code == 403
    assert "by invitation" in client.get("/").text
    assert members() == []

    make_it_private(manager, "open")
    sign_up(client, code="club")
    assert members() == ["Newcomer"]


def test_a_link_for_many_lets_in_just_that_many(manager):
    path = invite(manager, places=2, note="<b>Tuesday</b>")
    for name in ("a", "b", "c"):
        accept(path, name)

    assert members() == ["a", "b"]
    page = manager.client.get("/admin/invitations/").text
    assert "Used by 2 of 2" in page
    assert "&lt;b&gt;Tuesday" in page
    assert path not in page


@pytest.mark.parametrize("how", ["expires", "is withdrawn"])
def test_an_invitation_ends_even_for_a_form_that_is_open(manager, client, time_machine, how):
    path = invite(manager, days=2)
    client.get(path)
    invitation = MemberInvitation.objects.get()
    if how == "expires":
        time_machine.move_to(invitation.made_at + timedelta(days=2, seconds=1))
    else:
        manager.client.post("/admin/invitations/withdraw/", {"invitation": invitation.pk})

    assert sign_up(client).status_code == 403
    assert "Ask whoever sent it" in client.get(path).text
    assert members() == []


def test_a_closed_account_does_not_free_its_place_and_leaves_no_address(manager, smtp):
    manager.client.post("/admin/invitations/mail/", {"addresses": "ann@example.org"})
    path = urlsplit(link_in(delivered(smtp)[0])).path
    accept(path, "ann", email="other@example.org")

    closure.close(User.objects.get(username="ann").pk)

    assert Client().get(path).status_code == 404
    assert "ann" not in str(
        [*MemberInvitation.objects.values_list("address", "admissions__username")]
    )


def test_a_mistyped_address_can_be_corrected_on_a_link_for_one(manager, confirming):
    path = invite(manager)
    accept(path, "ann", email="slip@example.org")

    assert "This invitation has been used" in accept(path, "stranger").text
    accept(path, "ann")

    assert members() == ["ann"]
    assert User.objects.get(username="ann").email == "ann@example.org"


def test_a_free_place_does_not_show_that_an_address_has_an_account(manager, confirming):
    path = invite(manager)
    accept(path, "probe", email=manager.user.email)

    assert "This invitation has been used" in accept(path, "second").text


@pytest.mark.parametrize("private_by", ["invitation", "code"])
def test_a_private_site_takes_no_guests_unless_told_to(operator, settings, private_by):
    assert Guest().user
    if private_by == "code":
        settings.CASINO_SIGNUP_CODE = "club"
    else:
        make_it_private(operator)
    night, visitor = Hosted(operator), Client()
    for path in ("/guest/", "/table/", night.url):
        assert visitor.post(path).url.startswith("/accounts/login/"), path
    assert visitor.get("/double-joker/").url.startswith("/accounts/login/")

    settings.CASINO_GUESTS = True
    assert Guest().user


def test_a_guest_needs_an_invitation_to_become_a_member(operator):
    guest = Guest()
    make_it_private(operator)

    assert sign_up(guest.client).status_code == 403
    accept(path := invite(operator), "ann", guest.client)

    assert User.objects.get(pk=guest.user.pk).is_guest is False
    assert Client().get(path).status_code == 404


def test_a_tournaments_link_admits_if_its_host_says_so(manager):
    accept(Hosted(manager).url, "stranger")
    accept(Hosted(manager, waives_the_code="on").url, "entrant")

    assert members() == ["entrant"]


def test_each_pasted_address_is_mailed_once_and_members_never(manager, smtp, client):
    pasted = "Name\tEmail\nAnn\tAnn@example.org\nBo\tbo@example.org\nMe\tOperator@example.org"
    first, again = (
        manager.client.post("/admin/invitations/mail/", {"addresses": pasted}, follow=True).text
        for _ in range(2)
    )

    mails = delivered(smtp)
    assert [mail["To"] for mail in mails] == ["ann@example.org", "bo@example.org"]
    assert "2 invitations are being mailed" in first
    assert "an account or a time-out: operator@example.org" in first
    assert "No address was found on: line 1" in first
    assert "still works: ann@example.org, bo@example.org" in again
    listed = manager.client.get("/admin/invitations/", {"q": "BO@"}).context["page"].rows
    assert [each.address for each in listed] == ["bo@example.org"]
    assert len({*map(link_in, mails)}) == 2
    form = client.get(urlsplit(link_in(mails[0])).path, follow=True)
    assert 'value="ann@example.org"' in form.text
    assert "example.org" not in str([*Event.objects.values()])


def test_one_bad_line_mails_nobody_and_keeps_the_paste(manager, smtp):
    pasted = "ann@example.org\nbo@example"
    page = manager.client.post("/admin/invitations/mail/", {"addresses": pasted}).text

    assert "Line 2" in page
    assert pasted in page
    assert delivered(smtp) == []


def test_a_token_is_in_neither_the_database_nor_a_log(manager):
    path = invite(manager)
    token = path.split("/")[2]

    assert token not in str([*MemberInvitation.objects.values(), *Event.objects.values()])
    assert token not in Formatter(["key"]).format(
        logging.makeLogRecord({"msg": path, "levelname": "ERROR"})
    )


def test_sign_ups_that_race_for_the_last_place_let_one_in(committed_db):
    make_it_private(manager := Player("operator", "manager"))
    path = invite(manager)

    def race(name):
        try:
            accept(path, name)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(race, "abcd"))

    assert len(members()) == 1


def test_a_place_is_not_freed_by_typing_its_owners_name(manager):
    invite(manager)
    invitation = MemberInvitation.objects.get()
    first, second = (guests.create("") for _ in range(2))
    invitations.take_a_place(invitation, "ann", [], first)

    with pytest.raises(CannotBeDone):
        invitations.take_a_place(invitation, "Ann", [], second)
    assert invitation.admissions.get().player == first


def test_beside_a_link_that_awaits_a_confirmation_the_code_still_works(
    operator, settings, confirming
):
    settings.CASINO_SIGNUP_CODE = "club"
    accept(path := invite(operator), "ann")

    assert "has been used" in accept(path, "bo").text
    assert "That is not the code" in accept(path, "bo", code="guess").text
    accept(path, "bo", code="club")

    assert members() == ["ann", "bo"]
    page = operator.client.get("/admin/invitations/").text
    assert "1 still to confirm" in page
    assert "Withdraw<" in page


def test_a_whole_spreadsheet_of_500_members_is_taken(manager):
    rows = (f"{n}\tm{n}@example.org\t{'Some other column' * 15}" for n in range(500))
    manager.client.post("/admin/invitations/mail/", {"addresses": "\n".join(rows)})

    assert MemberInvitation.objects.count() == 500
