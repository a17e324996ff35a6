"""Which months have a report, and what it says of members, adjustments and findings."""

import re
from datetime import date

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from accounts.events import Actor
from accounts.models import User, Wallet
from accounts.services import closure, guests, operators
from core import guards
from games.audit import review_queue
from games.audit import services as audit_services
from games.audit.models import Report
from games.models import Hand
from games.monthly import oversight
from tests.support.months import printed, report_of, seal_up_to_yesterday, send_due
from tests.support.players import Guest, Player


@pytest.fixture
def operator(clock):
    return Player("treasurer", "manager")


def test_a_month_with_no_report_says_why(operator, clock):
    clock("04-01 02:00")
    for month, status, reason in [
        ("2027-03", 200, "No day of March 2027 is sealed yet."),
        ("2027-05", 404, "May 2027 has not begun: today is 1 April 2027."),
        ("9999-12", 404, "December 9999 has not begun"),
        ("2027-02", 404, "February 2027 is before the site opened, on 30 March 2027."),
        *((text, 404, "as YYYY-MM") for text in ("2027-13", "0000-01", "2027-03-01", "March")),
    ]:
        with pytest.raises(CommandError, match=reason) as refusal:
            call_command("report", "--month", month, "--json")
        assert refusal.value.returncode == 2
        page = operator.client.get(f"/admin/reports/{month}/")
        assert (page.status_code, reason in page.text) == (status, True), month


def test_part_of_a_month_never_passes_for_the_whole(operator, clock, smtp):
    def says(month):
        page, text = operator.client.get(f"/admin/reports/{month}/").text, printed(month)
        sentence = text.splitlines()[1]
        assert sentence in page
        is_whole = report_of(month)["is_whole"]
        assert ("(provisional)" in page) == ("(provisional)" in text) != is_whole
        return is_whole, sentence

    clock("04-03 12:00")
    seal_up_to_yesterday()
    assert says("2027-03") == (
        True,
        "The site opened during this month, so the figures are only of 30 to 31 March 2027.",
    )
    part = "This is not the whole month: {}. The figures are only of 1 to 2 April 2027."
    assert says("2027-04") == (False, part.format("it is not over yet"))
    clock("05-01 12:00")
    assert says("2027-04") == (False, part.format("its later days have not been sealed yet"))
    with pytest.raises(CommandError, match="Only a whole month is mailed"):
        call_command("report", "--email")
    seal_up_to_yesterday()
    assert says("2027-04") == (True, "The figures are of the whole month, 1 to 30 April 2027.")

    clock("04-20 12:00")  # The clock had run ahead, and is put right.
    assert report_of("2027-04")["last_day"] == "2027-04-19"
    clock("05-01 12:00")
    with guards.lifted():
        Report.objects.filter(date="2027-04-01").update(purpose="withdrawn")
    with pytest.raises(CommandError, match="The audit of a day in April 2027 is missing"):
        call_command("report")


def test_members_are_counted_as_they_were_in_the_month(operator, clock):
    regular, lapsing, leaving, _idle = map(Player, ("regular", "lapsing", "leaving", "idle"))
    joins_in_april, joins_in_may = Guest(), Guest()
    for player in (regular, lapsing, leaving, joins_in_may):
        player.decide(player.bet().json())
    clock("04-01 00:00")
    guests.make_member(joins_in_april.user)
    closure.close(leaving.user.pk)
    for player in (regular, regular, operator, Player("newcomer"), joins_in_may):
        player.decide(player.bet().json())
    clock("05-01 00:00")
    guests.make_member(joins_in_may.user)
    lapsing.play("flush")
    for player in (regular, lapsing):
        closure.close(player.user.pk)
    clock("05-01 12:00")
    seal_up_to_yesterday()

    april = report_of("2027-04")
    assert april["members"] == {
        **{"at_the_start": 5, "new": 2, "closed": 1, "at_the_end": 6},
        **{"active": 3, "lapsed": 1, "guests_who_played": 1},
    }
    assert april["players"] == 4


def test_reasons_and_reviews_are_shown_as_typed_and_nobody_is_named(operator, clock, smtp):
    player, typed = Player("marigold"), "=1+1 <b>bold</b> & {{ more }}"
    operators.adjust(Actor(operator.user, f"Why: {typed}"), player.user.pk, 5_00, "a")
    operators.adjust(Actor(operator.user, "Too\nmuch"), player.user.pk, -1_25, "b")
    player.play("natural_royal_flush")
    with guards.lifted():
        Hand.objects.update(payout_cents=751_00)
    clock("04-01 12:00")
    seal_up_to_yesterday()
    with pytest.raises(SystemExit, match="1"):
        call_command("report")
    waiting = review_queue.waiting_findings().values_list("fingerprint", flat=True)
    review_queue.review(Actor(operator.user, f"Seen: {typed}"), list(waiting), [])
    call_command("report")
    send_due()

    (message,) = smtp.mails
    assert message["Subject"].endswith("findings, reviewed")
    text, html = (message.get_body(kind).get_content() for kind in ("plain", "html"))
    page = operator.client.get("/admin/reports/2027-03/").text.partition("<main")[2]
    for body, shown in [(text, typed), (html, escape(typed)), (page, escape(typed))]:
        assert f"Why: {shown}" in body
        assert f"Seen: {shown}" in body
        assert "Too much" in body
        assert "1 player finished 1 hand." in body
        assert "by 1 credit of $5.00, and 1 debit of $1.25." in body
        assert f"player {player.user.pk}" in body
        assert [user for user in User.objects.all() if user.username in body] == []


def test_a_fault_is_listed_once_and_those_to_review_come_first(operator, clock, monkeypatch):
    first, _second = Player("first"), Player("second")
    Wallet.objects.exclude(pk=operator.user.pk).update(balance_cents=1)
    clock("04-01 12:00")
    seal_up_to_yesterday()
    known = review_queue.waiting_findings().exclude(player_id=first.user.pk)
    review_queue.review(Actor(operator.user, "Seen."), [each.fingerprint for each in known], [])
    monkeypatch.setattr(oversight, "LISTED", 2)
    findings = report_of("2027-03")["findings"]
    assert (findings["total"], findings["unreviewed"]) == (3, 1)
    assert [(each["day"], each["note"]) for each in findings["listed"]] == [
        ("2027-03-30", None),
        ("2027-03-30", "Seen."),
    ]
    assert "of which 1 has not been reviewed. 2 are listed here" in printed("2027-03")


def test_a_month_whose_day_is_later_found_changed_is_no_longer_clean(clock):
    Player().play("flush")
    clock("04-02 12:00")
    seal_up_to_yesterday()
    assert "found nothing wrong" in printed("2027-03")
    with guards.lifted():
        Hand.objects.update(client_seed="another")
    assert audit_services.finish(audit_services.begin_everything()).date == date(2027, 4, 2)
    assert [each["code"] for each in report_of("2027-03")["findings"]["listed"]] == ["broken_seal"]


def test_the_pages_write_nothing_and_never_add_up_hands(operator, clock):
    operator.play("flush")
    clock("04-01 12:00")
    seal_up_to_yesterday()
    operator.client.get("/admin/reports/")  # which renews the sign-in
    with CaptureQueriesContext(connection) as statements:
        listing = operator.client.get("/admin/reports/").text
        for address in re.findall(r'"(/admin/reports/[\d-]+/)"', listing):
            page = operator.client.get(address).text
    assert "The house lost $3.75 on stakes of $1.25." in page
    assert {each["sql"].lstrip("(").split()[0] for each in statements} == {"SELECT"}
    assert [each for each in statements if 'FROM "games_hand" WHERE' in each["sql"]] == []
