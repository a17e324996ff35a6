"""Edits to the rounds of a shared table, planted behind the triggers."""

from datetime import date, timedelta

import pytest
from django.db import connection
from django.db.models import F

from accounts.events import Actor
from accounts.models import Transfer
from games import services
from games.audit import luck_evidence
from games.audit import services as audit_services
from games.audit.checks import luck
from games.audit.faults import Fault
from games.audit.reports.figures import DayBooks
from games.engine import CARIBBEAN_STUD, hands
from games.engine.caribbean_stud import Action
from games.engine.shared_deal import hash_of
from games.models import Hand
from games.stored_rows import hand_rows
from games.tables.models import Round
from tests.support.audits import codes
from tests.support.players import STUD
from tests.support.tables import Friends, time_runs_out

SECOND = timedelta(seconds=1)


@pytest.fixture
def friends(clock):
    friends = Friends(3)
    friends.play(["bet", "bet", "fold"])
    clock(2)
    return friends


def audit(day=1):
    return [*audit_services.audit(date(2027, 3, day))][-1]


def faults(report):
    return {finding.fault for finding in report.findings.all()}


def seat(number):
    return Hand.objects.filter(seat=number)


def swap_two_seats():
    seat(1).update(seat=6), seat(2).update(seat=1), seat(6).update(seat=2)


def deal_one_hand_from_another_deck():
    """It replays by itself, as if the third seat had never played."""
    hand = seat(1).get()
    record, seed = hand.record._replace(table_seeds="seed0,seed1"), bytes.fromhex(hand.server_seed)
    hand.record = hands.settle(record, seed, Action.BET, CARIBBEAN_STUD.house_table)
    hand.save()


def play_its_commitment_alone_too():
    copy = seat(3).get()
    copy.pk, copy.seat, copy.table_seeds, copy.decided_at = "0" * 32, None, None, None
    copy.save(force_insert=True)


def change_the_round(**changes):
    return lambda: Round.objects.update(**changes)


def change_a_hand(**changes):
    return lambda: seat(2).update(**changes)


HASHES = {str(n + 1): hash_of(f"seed{n}") for n in range(3)}
EDITS = {
    "a deleted round": (lambda: Round.objects.all().delete(), Fault.HAND_WITHOUT_ROUND),
    "a deleted hand": (lambda: seat(3).delete(), Fault.WRONG_SEATS),
    "every hand deleted": (lambda: Hand.objects.all().delete(), Fault.WRONG_SEATS),
    "a hand alone on its commitment": (play_its_commitment_alone_too, Fault.WRONG_SEATS),
    "swapped seats": (swap_two_seats, Fault.WRONG_SEAT_CARDS),
    "a moved seat": (change_a_hand(seat=5), Fault.WRONG_SEATS),
    "a seat said to be left out": (change_the_round(left_out=[3]), Fault.WRONG_SEATS),
    "a hand from another deck": (deal_one_hand_from_another_deck, Fault.WRONG_TABLE_SEEDS),
    "a client seed": (change_a_hand(client_seed="other"), Fault.WRONG_SEED_HASH),
    "a hash": (change_the_round(seed_hashes=HASHES | {"2": "0" * 64}), Fault.WRONG_SEED_HASH),
    "a hash made null": (change_the_round(seed_hashes=HASHES | {"2": None}), Fault.WRONG_SEED_HASH),
    "the server seed": (change_the_round(server_seed="ab" * 32), Fault.WRONG_ROUND_SEED),
    "the commitment": (change_the_round(commitment="ab" * 32), Fault.HAND_WITHOUT_ROUND),
    "the dealer": (change_the_round(dealer_cards="2c 3c 4c 5c 7d"), Fault.WRONG_ROUND_DEALER),
    "one hand's dealer": (change_a_hand(dealer_cards="2c 3c 4c 5c 7d"), Fault.APART_FROM_ITS_ROUND),
    "one hand's cards": (change_a_hand(dealt="As Ks Qs Js Ts"), Fault.WRONG_SEAT_CARDS),
    "a payout": (change_a_hand(payout_cents=F("payout_cents") + 1), Fault.WRONG_PAYOUT),
    "one hand void": (change_a_hand(state="void", payout_cents=15_00), Fault.APART_FROM_ITS_ROUND),
    "the round void": (change_the_round(state="void"), Fault.APART_FROM_ITS_ROUND),
    "one hand ended later": (change_a_hand(ended_at=F("ended_at") + SECOND), Fault.APART_IN_TIME),
    "a round dated far away": (
        change_the_round(ended_at=F("ended_at") + 10**9 * SECOND),
        Fault.APART_IN_TIME,
    ),
    "a decision after the showdown": (
        lambda: seat(3).update(decided_at=F("ended_at") + SECOND),
        Fault.DECIDED_OUTSIDE_ITS_ROUND,
    ),
    "a bet taken later": (
        lambda: Transfer.objects.filter(key__endswith=":bet").update(made_at=F("made_at") + SECOND),
        Fault.WRONG_TRANSFER,
    ),
    "two seats of one player": (
        lambda: seat(2).update(player=seat(1).get().player),
        Fault.TWO_SEATS,
    ),
    "hashes that are no list": (change_the_round(seed_hashes=7), Fault.UNREADABLE_ROUND),
    "a seed that is no hex": (change_the_round(server_seed="zz"), Fault.UNREADABLE_ROUND),
}


def test_honest_rounds_give_no_finding(friends, clock):
    friends.antes()
    friends.send_seed(friends.players[1])
    time_runs_out(), time_runs_out()
    friends.deal(side_bet=True)
    friends.decide(friends.players[0])
    assert codes(audit_services.finish(audit_services.begin_today())) == set()
    services.reissue_seeds(Actor(), "rekeyed", None, "ab" * 32)
    clock(3)
    assert [each.state for each in Round.objects.order_by("pk")] == ["settled", "settled", "void"]
    assert codes(audit(1)) == codes(audit(2)) == set()


@pytest.mark.parametrize("name", EDITS)
def test_each_edit_is_found_and_named(friends, name):
    edit, fault = EDITS[name]
    edit()
    report = audit()
    assert fault in faults(report)
    if fault.code == "wrong_round" and fault is not Fault.HAND_WITHOUT_ROUND:
        assert f"Round 1 at table {friends.row.pk}" in report.text


@pytest.mark.parametrize("hours", [-5, 5, 24], ids=["before", "after", "on an empty day"])
def test_a_forged_round_is_found_far_from_any_hand(friends, clock, hours):
    forged = Round.objects.get()
    forged.pk, forged.number, forged.commitment = None, 2, "0" * 64
    forged.ended_at += timedelta(hours=hours)
    forged.save()
    clock(3)
    assert faults(audit(forged.ended_at.day)) == {Fault.WRONG_SEATS}


@pytest.mark.one_database
@pytest.mark.parametrize(
    ("text", "hour_that_reads_it"), [("2027-03-01 20:59:61", 20), ("2027-03-01T05:00:00", 23)]
)
def test_an_hour_is_examined_whatever_text_sqlite_has_for_a_time(friends, text, hour_that_reads_it):
    connection.cursor().execute("UPDATE tables_round SET ended_at = %s", [text])
    report = audit_services.begin_recheck(date(2027, 3, 1))
    to_do = audit_services.hours_to_do().filter(report=report)
    assert sorted(hour.starts_at.hour for hour in to_do) == [12, hour_that_reads_it]


@pytest.mark.parametrize(
    "edit",
    [
        change_the_round(number=9),
        change_the_round(seed_hashes=HASHES | {"4": "0" * 64}, left_out=[4]),
        lambda: seat(3).update(decided_at=F("dealt_at")),
    ],
)
def test_the_seal_holds_what_no_replay_can_prove(friends, edit):
    assert codes(audit()) == set()
    edit()
    assert codes(audit_services.finish(audit_services.begin_everything())) == {"broken_seal"}


def test_a_round_across_midnight_is_audited_whole_on_the_day_that_it_ends(clock):
    friends = Friends(2)
    first, second = friends
    clock(1, 23, 59)
    friends.deal()
    friends.decide(first)
    clock(2, 0, 0)
    friends.decide(second)
    clock(3)
    before, after = audit(1), audit(2)
    assert codes(before) == codes(after) == set()
    assert (before.figures["hands"], after.figures["hands"]) == (0, 2)
    assert before.figures["open_stakes_cents"] == 15_00 + 5_00
    assert DayBooks(before).owed_cents == 2000_00 + 10_000_00
    assert (
        sum(totals["staked_cents"] for totals in after.figures["games"][STUD]["stakes"].values())
        == 30_00
    )


def test_a_round_weighs_as_one_deal_and_as_the_mean_of_its_hands(friends):
    tally = luck_evidence.weigh_hands(hand_rows(Hand.objects.all()))
    of_each = zip(*(each.stored() for each in tally.players.values()), strict=True)
    assert tally.games[STUD].deals == 1
    assert tally.games[STUD].luck.stored() == pytest.approx(
        [sum(logs) / 3 for logs in of_each], abs=3
    )


def test_friends_who_pool_their_cards_raise_no_alarm_and_one_who_foresees_the_dealer_does(db):
    from benchmarks import luck_study

    # Judged by the odds of a hand alone, this many rounds would raise one.
    assert [*luck.alarms(luck_study.shared_tables(4000), 6)] == []
    foreseen = luck_study.shared_tables(300, first_seat_foresees=True)
    named = [each.subject for each in luck.alarms(foreseen, 6) if each.fault is Fault.LUCKY_PLAYER]
    assert named == [{"player": luck_study.PLAYERS}]
