import io
import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from accounts.models import Transfer, User
from games.audit import services as audit_services
from games.coach import grading
from games.coach.models import Grade
from games.models import Hand, PayTable
from games.payouts.models import Pricing
from games.tournaments.models import Result, Tournament
from tests.support.worker import catch_up, start_again


def simulate(*arguments):
    call_command("simulate", *map(str, arguments))


@pytest.mark.slow
def test_simulated_days_are_mixed_play_that_passes_the_audit(player):
    simulate("--hands", "3,000", "--players", 20, "--days", 3, "--seed", 1)
    reports = list(audit_services.audit(timezone.localdate() - timedelta(days=1)))
    assert [(report.figures["hands"], report.failures) for report in reports] == [(1000, 0)] * 3
    assert User.objects.filter(is_simulated=True).count() == 20
    assert Hand.objects.values("game", "unit_cents", "units").distinct().count() > 10
    assert 0 < Grade.objects.filter(cost_microcents__gt=0).values("player").distinct().count() < 20


def test_simulated_hands_get_the_grades_that_played_ones_would(db, monkeypatch):
    monkeypatch.setattr("casino.simulation.play.BATCH", 70)
    simulate("--hands", 200, "--seed", 1)
    as_written = list(Grade.objects.order_by("pk").values())
    assert (len(as_written), grading.TO_GRADE.waiting().count()) == (200, 0)
    assert not PayTable.objects.exclude(pk__in=Pricing.objects.values("pk")).exists()
    start_again()
    catch_up()
    assert list(Grade.objects.order_by("pk").values()) == as_written


@pytest.mark.slow
def test_a_player_who_goes_broke_is_refilled_by_the_rules(db, monkeypatch):
    monkeypatch.setattr("casino.simulation.players.STAKES_IN_A_BANKROLL", 3)
    monkeypatch.setattr("casino.simulation.play.CARELESSNESS", [1])
    simulate("--hands", 12_000, "--players", 1, "--seed", 2)
    assert Transfer.objects.filter(kind="refill").count() == 1
    (report,) = audit_services.audit(timezone.localdate() - timedelta(days=1))
    assert report.failures == 0


def test_a_seed_gives_the_same_hands_again(db):
    def hands(seed):
        savepoint = connection.savepoint()
        simulate("--hands", 50, "--seed", seed)
        played = list(
            Hand.objects.order_by("dealt_at").values_list("commitment", "decision", "payout_cents")
        )
        connection.savepoint_rollback(savepoint)
        return played

    assert hands(7) == hands(7) != hands(8)


def test_a_site_with_a_hand_is_refused(player):
    player.deal("flush")
    with pytest.raises(CommandError, match="already has hands"):
        simulate("--hands", 10)


def test_a_site_with_a_sealed_day_is_refused(db):
    list(audit_services.audit(timezone.localdate() - timedelta(days=1)))
    with pytest.raises(CommandError, match="sealed day"):
        simulate("--hands", 10)


def test_a_simulated_tournament_is_finished_and_passes_the_audit(db):
    simulate("--hands", 100, "--seed", 1, "--tournament")
    assert Tournament.objects.get().confirmed_at
    assert Result.objects.filter(prize_cents__gt=0).exists()
    assert audit_services.finish(audit_services.begin_everything()).failures == 0


def test_the_simulated_club_shows_each_of_its_parts(db, client, operator):
    options = "--hands", "2000", "--players", "12", "--days", "2", "--seed", "1"
    call_command("simulate", *options, "--tournament", "--club", stdout=(said := io.StringIO()))
    name, password = re.search(
        r"sign in as (\S+) with the password (\S+)", said.getvalue()
    ).groups()
    client.post("/accounts/login/", {"login": name, "password": password})

    for viewer, path, parts in [
        (
            client,
            "/",
            ["This is a demonstration", "weekly Stud night", "Recent big", "been answered"],
        ),
        (operator.client, "/", ["</bdi>’s table"]),
        (client, "/club/", ["1 in ", "Points", "You are shown as", "A player"]),
        (client, "/trophies/", ["Replay"]),
        (client, "/about/", ["club@example.org"]),
        (operator.client, "/admin/invitations/", ["Used by 3 of 30."]),
        (operator.client, "/admin/reviews/", ["Was this hand paid correctly?"]),
    ]:
        page = viewer.get(path).text
        assert [each for each in parts if each not in page] == [], path
