"""Faults planted behind the triggers, one at a time."""

import hashlib
import json
from datetime import UTC, date, datetime, timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import Transfer, Wallet
from games import stored_rows
from games.audit import formatting
from games.audit import services as audit_services
from games.audit.checks import hand_replay
from games.audit.models import Day, Report, Review
from games.engine import Record
from games.engine.shared_deal import hash_of
from games.jackpot.models import MeterRow
from games.models import Hand, PayTable
from games.tables.models import Round
from tests.support.audits import codes, contrast, work
from tests.support.players import MACHINE
from tests.support.side_bets import side_bet
from tests.support.tables import Friends

DAY = date(2027, 3, 1)
METER_COLUMNS = (
    *("number", "made_at", "hand", "player", "category", "terms_version", "contribution_cents"),
    *("floor_cents", "four_of_a_kind_cents", "full_house_cents", "flush_cents", "meter_cents"),
    *("payout_cents", "taken_cents", "top_up_cents", "closing_cents"),
)


def audit(day=DAY, expected_seal=""):
    *_, report = audit_services.audit(day, expected_seal)
    return report


@pytest.fixture
def hand(player, clock):
    """A winning flush, among other hands of yesterday."""
    for known in ("nothing", "push", "dealer_wins"):
        player.play(known)
    flush = player.play("flush")
    clock(2)
    return Hand.objects.filter(pk=flush["id"])


def closing(hand):
    return Transfer.objects.filter(key=f"hand:{hand.get().pk}:close")


def test_an_honest_day_is_clean_and_adds_up(hand, player):
    report = audit()
    assert report.subject == "[Casino] Audit of 2027-03-01: clean"
    figures = report.figures
    assert (figures["hands"], figures["staked_cents"], figures["paid_cents"]) == (4, 32_50, 20_00)
    assert (figures["opening_cents"], figures["closing_cents"]) == (0, player.balance_cents)


def test_a_payout_off_by_a_cent_with_the_books_made_to_match(hand):
    hand.update(payout_cents=501)
    closing(hand).update(amount_cents=501, balance_after_cents=F("balance_after_cents") + 1)
    Wallet.objects.update(balance_cents=F("balance_cents") + 1)
    report = audit()
    (finding,) = report.findings.all()
    assert (finding.code, finding.hand_id) == ("wrong_payout", hand.get().pk)
    assert contrast(finding) == (5_00, 5_01)
    assert report.subject.endswith("2027-03-01: FAILED, 1 finding")
    for body in (report.text, report.html):
        assert str(finding.hand_id) in body
        assert "$5.01" in body


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"cards": "5s As Ts 9s 7s"}, "wrong_cards"),
        ({"decision": "hold 0"}, "wrong_cards"),
        ({"server_seed": "00" * 32}, "wrong_seed"),
        ({"category": "straight"}, "wrong_result"),
        ({"decision": "<b>"}, "unreadable_hand"),
    ],
    ids=str,
)
def test_a_changed_hand(hand, change, code):
    hand.update(**change)
    report = audit()
    assert report.findings.filter(code=code, hand_id=hand.get().pk).exists()
    assert "&#x27;<b>" not in report.html


def test_a_deleted_hand(hand):
    hand.delete()
    assert codes(audit()) == {"stray_transfer"}


def test_a_missing_transfer(hand):
    closing(hand).delete()
    assert codes(audit()) == {"missing_transfer", "wrong_balance", "books_do_not_balance"}


def test_a_changed_transfer(hand):
    closing(hand).update(kind="refund")
    assert codes(audit()) == {"wrong_transfer"}


@pytest.mark.parametrize("key", ["hand:{}:again", "gift", "hand:x:close"])
def test_a_doubled_payout_with_the_wallet_made_to_match(hand, key):
    fields = closing(hand).values().get()
    Transfer.objects.create(**fields | {"id": None, "key": key.format(hand.get().pk)})
    Wallet.objects.update(balance_cents=F("balance_cents") + 500)
    assert codes(audit()) == {"stray_transfer"}


def test_an_edited_balance(hand, player):
    Wallet.objects.update(balance_cents=F("balance_cents") + 1)
    found = audit().findings.values_list("code", "player_id")
    assert list(found) == [("books_do_not_balance", None), ("wrong_balance", player.user.pk)]


def edit_prize(row):
    pay_table = PayTable.objects.get(game=MACHINE)
    pay_table.terms["prizes"][row][4] += 1
    PayTable.objects.filter(game=MACHINE).update(terms=pay_table.terms)
    return pay_table


def test_an_edited_pay_table(hand):
    edit_prize("flush")
    assert codes(audit()) == {"wrong_payout", "changed_pay_table"}


def test_an_edit_to_a_prize_that_nobody_won_with_the_digest_made_to_match(hand, clock):
    audit()
    edited = edit_prize("five_of_a_kind")
    PayTable.objects.filter(game=MACHINE).update(digest=edited.digest_of_terms())
    clock(3)
    assert codes(audit(date(2027, 3, 2))) == {"changed_pay_table", "broken_seal"}


def test_a_pay_table_that_cannot_be_read(hand):
    PayTable.objects.filter(game=MACHINE).update(terms={})
    assert codes(audit()) == {"unreadable_hand", "changed_pay_table"}


def test_a_self_consistent_rewrite_breaks_the_seal(hand):
    mailed = audit().seal
    assert codes(audit(expected_seal=mailed)) == set()
    Transfer.objects.filter(key__contains=str(hand.get().pk)).delete()
    hand.delete()
    Wallet.objects.update(balance_cents=F("balance_cents") - 375)
    assert codes(audit(expected_seal=mailed)) == {"broken_seal", "unexpected_seal"}


def test_a_hand_open_across_midnight_is_no_finding_and_counts_on_the_day_it_ends(player, clock):
    clock(1, 23, 59)
    hand = player.deal("player_wins")
    clock(2, 0, 1)
    player.decide(hand)
    player.deal("nothing")
    clock(3)
    first, second = audit_services.audit(date(2027, 3, 2))
    assert codes(first) == codes(second) == set()
    assert [report.figures["hands"] for report in (first, second)] == [0, 1]
    assert [report.figures["open_stakes_cents"] for report in (first, second)] == [500, 125]
    assert first.figures["closing_cents"] == second.figures["opening_cents"] == 995_00


def test_the_size_of_a_read_changes_nothing(hand, monkeypatch):
    sealed = audit()
    monkeypatch.setattr(stored_rows, "WINDOW_ROWS", 0)
    again = audit()
    assert (again.seal, again.figures, codes(again)) == (sealed.seal, sealed.figures, set())


def test_today_is_provisional_and_has_no_seal(player):
    player.play("flush")
    report = audit(timezone.localdate())
    assert (report.seal, report.figures["hands"]) == ("", 1)


def test_a_rewrite_of_the_stored_seal_too_is_shown_by_the_mailed_one(hand):
    mailed = audit().seal
    Transfer.objects.filter(kind="grant").update(made_at=F("made_at") - timedelta(seconds=1))
    rewritten = audit().seal
    Day.objects.update(seal=rewritten)
    Report.objects.update(seal=rewritten)
    assert codes(audit()) == set()
    assert codes(audit(expected_seal=mailed)) == {"unexpected_seal"}


def test_the_seal_is_made_as_the_docs_say(hand, player, clock):
    clock(1, 15)
    player.play("full_house", lines=3)
    player.decide(side_bet(player, "flush"))
    Friends(2).play(["bet", "fold"])
    clock(2)

    def micros(at):
        return (at - datetime(1970, 1, 1, tzinfo=UTC)) // timedelta(microseconds=1)

    def digest(lines):
        text = "".join("\t".join(map(str, line)) + "\n" for line in lines)
        return hashlib.sha256(text.encode()).hexdigest()

    def hand_line(each):
        terms = json.dumps(each.pay_table.terms, sort_keys=True, separators=(",", ":"))
        table = each.pay_table_id, hashlib.sha256(terms.encode()).hexdigest()
        own = each.id, each.player_id, each.state, int(each.finished_by_house), *table
        record = (getattr(each, field) for field in Record._fields[:15])
        return *own, micros(each.dealt_at), micros(each.ended_at), *record

    def transfer_line(each):
        amounts = each.amount_cents, each.balance_after_cents
        return each.key, each.wallet_id, each.kind, *amounts, micros(each.made_at)

    def round_line(each):
        own = each.table_id, each.number, each.state, each.pay_table_id
        times = micros(each.dealt_at), micros(each.ended_at)
        deal = each.shuffle_version, each.commitment, each.server_seed, each.dealer_cards
        hashes = f'{{"1":"{hash_of("seed0")}","2":"{hash_of("seed1")}"}}'
        return *own, *times, *deal, hashes, "[]"

    Transfer.objects.filter(kind="grant").update(made_at=datetime(2027, 3, 1, 5, tzinfo=UTC))
    midnight = datetime(2027, 3, 1, tzinfo=UTC)
    lines = [("v3", DAY, micros(midnight), micros(midnight + timedelta(days=1)), "")]
    for hour in range(24):
        hands = Hand.objects.filter(ended_at__hour=hour).order_by("ended_at", "id")
        transfers = Transfer.objects.filter(made_at__hour=hour).order_by("made_at", "id")
        meter = MeterRow.objects.filter(made_at__hour=hour).order_by("number")
        meter = [(n, micros(at), *rest) for n, at, *rest in meter.values_list(*METER_COLUMNS)]
        draws = hands.exclude(lines=1).values_list("id", "lines", "draws")
        seats = [
            (each.id, each.seat, micros(each.decided_at), each.table_seeds)
            for each in hands.exclude(seat=None)
        ]
        rounds = map(round_line, Round.objects.filter(ended_at__hour=hour))
        parts = map(hand_line, hands), map(transfer_line, transfers), draws, meter, seats, rounds
        lines.append(map(digest, parts))
    assert audit().seal == digest(lines)


def test_a_reviewed_finding_is_known_while_play_goes_on_but_a_new_one_is_not(
    hand, player, operator, clock
):
    Wallet.objects.filter(pk=player.user.pk).update(balance_cents=F("balance_cents") + 1)
    failed = audit()
    form = {"finding": [each.fingerprint for each in failed.findings.all()], "note": "A typo."}
    operator.client.post("/admin/reviews/mark/", form)
    assert Review.objects.count() == 2
    player.play("straight")
    clock(3)
    next_day = audit(date(2027, 3, 2))
    assert next_day.subject.endswith("clean")
    assert "KNOWN: 2" in next_day.text
    assert "A typo." in next_day.html

    Wallet.objects.filter(pk=player.user.pk).update(balance_cents=F("balance_cents") + 1)
    clock(4)
    assert audit(date(2027, 3, 3)).failures == 2


def test_the_admin_checks_a_day_against_a_pasted_seal(hand, operator):
    sealed = audit()
    path = f"/admin/audit/report/{sealed.pk}/recheck/"
    for seal, words in [
        (f" {sealed.seal[:40].upper()}\n{sealed.seal[40:]} ", "(checked again): clean"),
        ("0" * 64, "do not match the seal given"),
        ("abc", "must be the 64 hex digits"),
    ]:
        page = operator.client.post(path, {"seal": seal}).url
        work()
        assert words in operator.client.get(page).text


def plant_money(player, at, kind, key="planted", cents=1000_00):
    Wallet.objects.update(balance_cents=F("balance_cents") + cents)
    amounts = {"amount_cents": cents, "balance_after_cents": player.balance_cents}
    Transfer.objects.create(wallet_id=player.user.pk, key=key, kind=kind, made_at=at, **amounts)


@pytest.mark.parametrize("kind", ["grant", "refill", "bonus"])
def test_a_credit_that_no_rule_calls_for(hand, player, kind):
    plant_money(player, hand.get().ended_at, kind)
    assert codes(audit()) == {"stray_transfer"}


@pytest.mark.parametrize(
    ("year", "month", "found"),
    [
        (2020, 1, {"changed_past"}),
        (2027, 3, {"changed_past", "broken_seal", "stray_transfer"}),
        (2099, 1, {"stray_transfer"}),
    ],
)
def test_money_dated_outside_the_day_is_found_that_night(hand, player, clock, year, month, found):
    audit()
    plant_money(player, datetime(year, month, 1, 15, tzinfo=UTC), "payout")
    clock(3)
    assert codes(audit(date(2027, 3, 2))) == found


def test_an_open_hand_whose_stake_is_gone(player, clock):
    hand = player.deal("push")
    Transfer.objects.filter(key__contains=hand["id"]).delete()
    Wallet.objects.update(balance_cents=1000_00)
    clock(2)
    assert codes(audit()) == {"missing_transfer"}


def test_a_win_rewritten_as_void_with_the_books_made_to_match(hand):
    hand.update(state="void", payout_cents=125)
    closing(hand).update(kind="refund", amount_cents=125)
    Wallet.objects.update(balance_cents=F("balance_cents") - 375)
    assert codes(audit()) == {"wrong_result"}


def test_today_can_be_audited_while_last_night_is_still_at_work(hand):
    audit_services.begin_due()
    assert audit_services.finish(audit_services.begin_today()).failures == 0


@pytest.mark.parametrize("left", ["decision", "outcome", "server_seed", "draws"])
def test_any_trace_of_play_on_a_void_hand_is_a_finding(hand, left):
    (row,) = stored_rows.hand_rows(hand)
    traces = {
        name: "x" * (name == left) for name in ("decision", "outcome", "server_seed", "draws")
    }
    void = row._replace(state="void", record=row.record._replace(**traces))
    (finding,) = hand_replay.check_hands([void], {})
    assert finding.code == "wrong_result"


def test_a_finding_describes_the_hand_with_its_lines_or_its_dealer(player, clock):
    player.play("push")
    player.play("flush", lines=3)
    Hand.objects.update(payout_cents=1, shuffle_version=F("lines"))
    clock(2)
    stud, machine = map(
        formatting.of_finding,
        audit().findings.filter(values__has_key="recorded").order_by("hand_id"),
    )
    assert ("× 500¢, dealt" in stud.message, " against " in stud.message) == (True, True)
    assert ("25¢ on 3 lines," in machine.message, " against " in machine.message) == (True, False)
    assert (stud.found, machine.found) == ("$0.01", "3")


def test_a_payout_that_is_no_number_is_shown_as_it_is(hand):
    (row,) = stored_rows.hand_rows(hand)
    damaged = row._replace(record=row.record._replace(payout_cents="five"))
    (finding,) = hand_replay.check_hands([damaged], hand_replay.read_tables(PayTable.objects.all()))
    assert formatting.of_finding(finding).contrast == ("$5.00", "five")


def test_money_put_before_the_first_day_is_found_when_that_day_is_checked_again(hand, player):
    audit()
    plant_money(player, datetime(2020, 1, 1, tzinfo=UTC), "payout")
    assert codes(audit()) == {"changed_past"}
