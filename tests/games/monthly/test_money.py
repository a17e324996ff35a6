"""A month's money is that of its sealed days, of the Payouts page and of the ledger."""

from collections import Counter
from datetime import date
from random import Random

import pytest
from django.db.models import Sum

from accounts.models import Transfer, Wallet
from core import gaming_day, guards
from core.money import dollars
from games import hand_transfers, play
from games.audit import seal
from games.audit.models import Day, Report
from games.audit.reports.figures import DayBooks
from games.jackpot.models import Meter, MeterRow
from games.models import Hand
from tests.support import side_bets
from tests.support.months import printed, report_of, seal_up_to_yesterday
from tests.support.players import MACHINE, Player, rows_of
from tests.support.random_play import play_a_hand
from tests.support.tables import Friends

AMOUNTS = ("hands", "staked_cents", "paid_cents")


def summed(rows):
    return {name: sum(int(row[name]) for row in rows) for name in AMOUNTS}


def in_the_ledger(first, after):
    """Count a hand's transfers when it was settled, and those of its side bet when made."""
    start, end = gaming_day.moment(first), gaming_day.moment(after)
    settled = Hand.objects.filter(state="settled", ended_at__gte=start, ended_at__lt=end)
    hand_ids = {str(pk) for pk in settled.values_list("pk", flat=True)}
    sums = Counter(hands=len(hand_ids))
    for row in Transfer.objects.all():
        if row.kind in hand_transfers.SIDE_KINDS:
            counts = start <= row.made_at < end
        else:
            counts = str(hand_transfers.hand_id_in(row.key)) in hand_ids
        sums["paid_cents" if row.amount_cents > 0 else "staked_cents"] += counts * abs(
            row.amount_cents
        )
    return dict(sums)


@pytest.mark.slow
def test_after_random_play_a_month_is_its_days_its_payouts_and_its_ledger(clock, monkeypatch):
    random, operator = Random(1), Player("operator", "manager")
    ada, ben, cy = players = [Player(name) for name in ("ada", "ben", "cy")]
    for player in players:
        player.set_balance(100_000_00)

    def play_at_random():
        for player in players * 3:
            assert play_a_hand(player, random).status_code == 200

    def seal_as_released(version):
        with monkeypatch.context() as released:
            released.setattr(seal, "SEAL_VERSION", version)
            seal_up_to_yesterday()

    clock("03-31 23:59")
    ada.play("flush")
    from_march = ben.deal("player_wins")
    clock("04-01 00:00")
    ben.decide(from_march)
    clock("04-02 12:00")
    seal_as_released(1)
    play_at_random()
    clock("04-03 12:00")
    seal_as_released(2)
    clock("04-04 02:30")  # in the hour that the end of summer time repeats
    Friends(players).play(["bet", "fold", "bet"], side_bet=True)
    play.void(cy.user.pk, side_bets.side_bet(cy, "flush")["id"])
    ben.decide(side_bets.side_bet(ben, "straight_flush"))
    clock("04-30 23:59")
    play_at_random()
    into_may = side_bets.side_bet(ada, "full_house")
    held_cents = Wallet.objects.aggregate(all=Sum("balance_cents"))["all"] + 5_00
    meter_cents = Meter.objects.get().cents
    clock("05-01 00:00")
    ada.decide(into_may)
    play_at_random()
    clock("05-02 12:00")
    seal_up_to_yesterday()
    assert set(Day.objects.filter(date__month=4).values_list("seal_version", flat=True)) == {
        1,
        2,
        3,
    }

    query = {"by": "month", "since": "2027-03-01"}
    payouts = rows_of(operator.client.get("/admin/payouts/csv/", query))
    for number in (3, 5, 4):
        report = report_of(month := f"2027-0{number}")
        money = summed([report])
        assert money == in_the_ledger(date(2027, number, 1), date(2027, number + 1, 1))
        assert money == summed(report["games"].values())
        assert money == summed([row for row in payouts if row["month"] == month])
        days = Report.objects.sealings().filter(date__month=number)
        assert money == summed([vars(DayBooks(day).play) for day in days])
        assert "Not accounted for" not in printed(month)

    assert (report["closing_cents"], report["meter"]["closing_cents"]) == (held_cents, meter_cents)
    meter = report["meter"]
    added_cents = meter["contributed_cents"] + meter["topped_up_cents"] - meter["taken_cents"]
    assert meter["opening_cents"] + added_cents == meter_cents
    main, side = (row for row in payouts if row["month"] == "2027-04")
    assert summed([report["games"]["side-bet"]]) == summed([side])
    expected_cents = int(main["expected_house_cents"]) + int(side["expected_house_cents"])
    assert report["expected_house_cents"] == pytest.approx(expected_cents, abs=1)
    page = operator.client.get("/admin/reports/2027-04/").text
    assert f'"Staked">{dollars(report["staked_cents"])}<' in page


def test_what_is_changed_after_the_seal_changes_no_amount(clock):
    player = Player()
    player.decide(side_bets.side_bet(player, "flush"), "fold")
    clock("04-01 12:00")
    seal_up_to_yesterday()
    with guards.lifted():
        Hand.objects.update(payout_cents=1)
        MeterRow.objects.update(payout_cents=1)
    assert summed([report_of("2027-03")]) == {"hands": 1, "staked_cents": 6_00, "paid_cents": 50_00}


def test_a_change_of_time_zone_moves_no_hand_to_another_month(clock, settings):
    clock("04-01 00:30")
    Player().play("flush")
    clock("04-02 12:00")
    seal_up_to_yesterday()
    settings.TIME_ZONE = settings.CASINO_TIME_ZONE = "UTC"
    assert report_of("2027-03")["games"] == {}
    assert report_of("2027-04")["games"][MACHINE]["paid_cents"] == 5_00


def test_money_that_no_transfer_explains_is_a_line_of_its_own(clock):
    Player()
    Wallet.objects.update(balance_cents=1000_07)
    clock("04-01 12:00")
    seal_up_to_yesterday()
    assert "Not accounted for +$0.07" in " ".join(printed("2027-03").split())
