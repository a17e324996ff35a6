"""What the mail says."""

import csv
from datetime import date
from fractions import Fraction

from django.utils import timezone

from accounts.events import Actor
from accounts.models import Action
from games.audit import jobs
from games.audit.mailing import report_mail
from games.engine import DOUBLE_JOKER
from games.models import Hand, PayTable
from games.operations import abandoned_hands


def test_the_mail_has_text_html_with_its_chart_and_the_figures_as_csv(player, clock, smtp):
    player.play("flush")
    clock(2)
    hand = player.decide(player.deal("nothing", coin_cents=5_00), hold=[0, 1, 2, 3]).json()
    choices = player.get(f"hands/{hand['id']}/advice/").json()["choices"]
    ev = next(Fraction(choice["ev"]) for choice in choices if choice["hold"] == [0, 1, 2, 3])
    clock(3)
    *_, report = jobs.audit(date(2027, 3, 2))
    report_mail.send_now(report)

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


def test_notices_do_not_fail_the_audit(player, clock):
    player.deal("straight")
    clock(8, 13)
    abandoned_hands.finish_all()
    player.play("natural_royal_flush")
    player.set_balance(123_45)
    Hand.objects.filter(pk=player.deal("push")["id"]).update(
        state="void", ended_at=timezone.now(), payout_cents=500
    )
    PayTable.objects.create(game=DOUBLE_JOKER.slug, terms=PayTable.objects.first().terms)
    Actor().log(Action.RESTORED)
    clock(8, 14)
    report = jobs.finish(jobs.begin_today())

    kinds = [kind["code"] for kind in report.figures["notices"]]
    assert kinds == ["large_win", "adjustment", "pay_table", "reissue", "void", "finished_by_house"]
    assert "$750.00 on $1.25" in report.text
    # The void hand above was given no refund. That, and not the honest royal, is a finding.
    assert [finding.code for finding in report.findings.all()] == ["missing_transfer"]
