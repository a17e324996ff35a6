"""Each way in which one row of the meter can be wrong, and the finding that names it."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db.models import F

from accounts.events import Actor
from games import stored_rows
from games.audit.checks import meter
from games.audit.faults import Fault
from games.audit.models import Hour
from games.engine.jackpot import HOUSE_TERMS
from games.jackpot import services as jackpot_services
from games.jackpot.models import MeterRow
from tests.support.audits import contrast
from tests.support.side_bets import side_bet

DAY = [datetime(2027, 3, day, tzinfo=UTC) for day in (1, 2)]
AN_HOUR_EARLIER = F("made_at") - timedelta(hours=1)


@pytest.fixture
def row(player, time_machine):
    """A side bet, new terms and another side bet, all in one microsecond."""
    time_machine.move_to(datetime(2027, 3, 1, 13, tzinfo=UTC), tick=False)
    player.decide(side_bet(player, "pair"), "fold")
    jackpot_services.publish(
        Actor(), HOUSE_TERMS._replace(flush_cents=60_00), 0, accept_a_loss=True
    )
    player.decide(side_bet(player, "pair", 1), "fold")
    return lambda number: MeterRow.objects.filter(number=number)


def findings():
    return [each for some in stored_rows.meter_windows(*DAY) for each in meter.check_rows(some)]


def test_honest_rows_are_clean(row):
    assert findings() == []


@pytest.mark.parametrize(
    ("number", "change", "fault"),
    [
        (1, {"made_at": AN_HOUR_EARLIER}, Fault.ROW_BEFORE_ITS_HAND),
        (2, {"made_at": AN_HOUR_EARLIER}, Fault.ROW_OUT_OF_ORDER),
        (3, {"player": None}, Fault.SIDE_BET_WITHOUT_HAND),
        (3, {"hand": None, "player": None}, Fault.SIDE_BET_WITHOUT_HAND),
        (3, {"terms_version": 5}, Fault.WRONG_ROW_TERMS),
        (3, {"flush_cents": 70_00}, Fault.WRONG_ROW_TERMS),
        (3, {"category": "flush"}, Fault.WRONG_SIDE_CATEGORY),
        (3, {"closing_cents": 20_000_00}, Fault.WRONG_ROW_CLOSING),
    ],
)
def test_a_changed_row(row, number, change, fault):
    row(number).update(**change)
    (finding,) = findings()
    assert (finding.values["row"], finding.fault) == (number, fault)


@pytest.mark.parametrize("left", ["hand_id", "player_id", "category"])
def test_a_row_with_any_trace_of_a_bet_counts_as_one(row, left):
    (entry,) = stored_rows.meter_entries(row(1))
    blank = {"hand_id": None, "player_id": None, "category": ""}
    del blank[left]
    assert meter.sums([entry._replace(**blank)])["side_bets"] == 1


def test_a_missing_row_is_named_by_its_number(row):
    row(2).delete()
    assert [contrast(each) for each in findings()] == [(2, 3)]


def test_a_row_is_compared_with_the_number_before_it_whatever_their_dates(row):
    row(2).update(made_at=AN_HOUR_EARLIER)
    assert list(meter.check_rows(stored_rows.meter_entries(row(3)))) == []


@pytest.mark.parametrize(("hour", "count"), [(12, 1), (13, 0)])
def test_a_row_is_checked_with_its_transfer_unless_that_hour_reads_it(row, hour, count):
    row(3).update(category="flush")
    ((_, transfers),) = stored_rows.windows(*DAY)
    side_bets = [each for each in transfers if each.kind == "side_bet"]
    starts_at, ends_at = (DAY[0] + timedelta(hours=each) for each in (hour, hour + 1))
    found = meter.check_rows_dated_elsewhere(side_bets, Hour(starts_at=starts_at, ends_at=ends_at))
    assert len(list(found)) == count


@pytest.mark.parametrize("damaged_time", [None, 0, 1])
def test_a_transfer_with_a_damaged_time_hides_no_row_of_another_day(row, damaged_time):
    row(1).update(category="flush", made_at=DAY[0] - timedelta(days=900))
    ((_, transfers),) = stored_rows.windows(*DAY)
    first, second = (each for each in transfers if each.kind == "side_bet")
    side_bets = [first._replace(made_at=damaged_time), second]
    found = meter.check_rows_dated_elsewhere(side_bets, Hour(starts_at=DAY[0], ends_at=DAY[1]))
    assert "wrong_side_prize" in {each.code for each in found}


def test_a_prize_of_one_cent_is_a_prize(row):
    row(1).update(payout_cents=1)
    assert meter.sums(stored_rows.meter_entries(row(1)))["prizes"] == 1


def test_a_side_bet_made_while_the_meter_is_compared_raises_no_alarm(player, monkeypatch):
    last_before = meter._last_before

    def after_a_side_bet(**limit):
        side_bet(player, "pair")
        return last_before(**limit)

    monkeypatch.setattr(meter, "_last_before", after_a_side_bet)
    assert list(meter._check_the_meter_as_it_stands()) == []
