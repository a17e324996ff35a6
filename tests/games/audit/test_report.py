"""What the mail says."""

import csv
from datetime import date
from fractions import Fraction

from django.utils import timezone
from django.utils.html import escape

from accounts.events import Actor
from accounts.models import Action, Branding, Wallet
from games import services as game_services
from games.audit import formatting, mail, review_queue
from games.audit import services as audit_services
from games.engine import DOUBLE_JOKER
from games.models import Hand, PayTable
from tests.support.players import Player, rows_of


def test_a_failed_mail_has_text_html_with_its_chart_and_the_figures_as_csv(player, clock, smtp):
    player.play("flush")
    clock(2)
    hand = player.decide(player.deal("nothing", coin_cents=5_00), hold=[0, 1, 2, 3]).json()
    choices = player.get(f"hands/{hand['id']}/advice/").json()["choices"]
    ev = next(Fraction(choice["ev"]) for choice in choices if choice["hold"] == [0, 1, 2, 3])
    clock(3)
    Wallet.objects.update(balance_cents=1)
    *_, report = audit_services.audit(date(2027, 3, 2))
    mail.send_now(report)

    (message,) = smtp.mails
    assert [part.get_content_type() for part in message.walk()] == [
        *("multipart/mixed", "multipart/alternative", "text/plain"),
        *("multipart/related", "text/html", "image/png", "text/csv"),
    ]
    *_, image, sheet = message.walk()
    assert f"cid:{image['Content-ID'].strip('<>')}" in message.get_body("html").get_content()
    rows = {
        (r["period"], r["wager_cents"]): r for r in csv.DictReader(sheet.get_content().splitlines())
    }
    assert rows["day", "2500"]["expected_paid_cents"] == str(round(2500 * ev))
    assert rows["day", "all"]["best_play_return"] == "98.09%"
    assert [rows[period, "all"]["hands"] for period in ("day", "month", "year", "all time")] == [
        *"1222"
    ]


def test_a_clean_mail_shows_its_day_and_links_to_the_rest(player, operator, clock, smtp):
    player.play("dealer_wins")
    clock(2)
    player.play("flush")
    clock(3)
    *_, report = audit_services.audit(date(2027, 3, 2))
    mail.send_now(report)

    (message,) = smtp.mails
    assert "image/png" not in [part.get_content_type() for part in message.walk()]
    page = operator.client.get(report.get_absolute_url()).text
    for kind in ("plain", "html"):
        body = message.get_body(kind).get_content()
        for of_the_day in ("Double Joker", "400.00%", report.seal, report.get_absolute_url()):
            assert of_the_day in body
        for of_the_rest in ("Caribbean Stud", "Month", "Opening balances", "Closing meter"):
            assert (of_the_rest in body, of_the_rest in page) == (False, True), of_the_rest
    assert ">Year<" not in page  # which has no more play than the month


def test_a_reviewers_note_and_the_sites_name_are_mailed_as_they_were_typed(player, clock, smtp):
    manager, note = Player("manager", "manager"), f"a <b> player {player.user.pk} was told"
    Branding.objects.update_or_create(pk=1, defaults={"name": f"Player {player.user.pk} Club"})
    Wallet.objects.filter(pk=player.user.pk).update(balance_cents=1)
    findings = audit_services.finish(audit_services.begin_today()).findings.values_list(
        "fingerprint", flat=True
    )
    review_queue.review(Actor(manager.user, note), list(findings), [])
    mail.send_now(audit_services.finish(audit_services.begin_today()))

    text, html = (smtp.mails[0].get_body(kind).get_content() for kind in ("plain", "html"))
    assert f"by manager (#{manager.user.pk}): {note}" in text
    assert f"manager</a>: {escape(note)}</i>" in html
    assert f"<title>[Player {player.user.pk} Club]" in html


def test_a_day_that_failed_a_later_check_is_no_longer_listed_as_clean(player, clock):
    player.play("flush")
    clock(2)
    *_, first = audit_services.audit(date(2027, 3, 1))
    Hand.objects.update(client_seed="another")
    audit_services.finish(audit_services.begin_recheck(first.date, ""))
    manager = Player("manager", "manager")
    day = {"since": first.date, "until": first.date}
    for path in ("/admin/audit/report/", "/admin/", first.get_absolute_url()):
        page = manager.client.get(path, day).text
        assert ("FAILED a later check" in page, ">clean<" in page) == (True, False), path
    rows = rows_of(manager.client.get("/admin/audit/report/csv/", day))
    assert [bool(row["failed_later_in"]) for row in rows] == [True, False]


def test_notices_do_not_fail_the_audit(player, clock):
    player.deal("straight")
    clock(8, 13)
    game_services.finish_abandoned_hands()
    player.play("natural_royal_flush")
    player.set_balance(123_45)
    Hand.objects.filter(pk=player.deal("push")["id"]).update(
        state="void", ended_at=timezone.now(), payout_cents=500
    )
    PayTable.objects.create(game=DOUBLE_JOKER.slug, terms=PayTable.objects.first().terms)
    Actor().log(Action.RESTORED)
    clock(8, 14)
    report = audit_services.finish(audit_services.begin_today())

    kinds = [kind["code"] for kind in report.figures["notices"]]
    assert kinds == ["large_win", "adjustment", "pay_table", "reissue", "void", "finished_by_house"]
    assert "$750.00 on $1.25" in report.text
    # The void hand above was given no refund. That, and not the honest royal, is a finding.
    assert [finding.code for finding in report.findings.all()] == ["missing_transfer"]


def test_a_best_hand_is_stored_as_codes_and_reads_like_one_stored_as_words(player, clock):
    player.play("natural_royal_flush")
    clock(1, 13)
    figures = audit_services.finish(audit_services.begin_today()).figures
    (stored,) = figures["highlights"]["best_hands"]
    assert (stored["game"], stored["category"]) == ("double-joker", "natural_royal_flush")
    (worded,) = formatting.of_figures(figures)["highlights"]["best_hands"]
    assert worded["game"] == DOUBLE_JOKER.name
    assert worded["title"] == DOUBLE_JOKER.labels["natural_royal_flush"]
    figures["highlights"]["best_hands"] = [worded]
    assert formatting.of_figures(figures)["highlights"]["best_hands"] == [worded]
