from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts import ledger
from accounts.models import Transfer, TransferKind, User, Wallet
from accounts.refusals import InsufficientFunds
from core.money import brief_dollars, dollars, signed_dollars


def post(player, *amounts, key="test"):
    entries = [
        ledger.Entry(f"{key}:{n}", TransferKind.ADJUSTMENT, c) for n, c in enumerate(amounts)
    ]
    with transaction.atomic():
        ledger.post(ledger.lock(player.user.pk), entries, timezone.now())


def test_a_new_player_is_granted_a_thousand_dollars(player):
    assert player.balance_cents == 1000_00
    assert list(Transfer.objects.values_list("kind", "amount_cents")) == [("grant", 1000_00)]


def test_each_transfer_records_the_balance_after_it(player):
    post(player, -300, 50)
    after = Transfer.objects.order_by("id").values_list("balance_after_cents", flat=True)
    assert list(after) == [1000_00, 997_00, 997_50]
    assert player.balance_cents == 997_50


def test_a_later_payout_does_not_cover_an_earlier_stake(player):
    with pytest.raises(InsufficientFunds):
        post(player, -1000_01, 5000_00)
    assert (player.balance_cents, Transfer.objects.count()) == (1000_00, 1)


def test_a_key_moves_money_once(player):
    post(player, 100)
    with pytest.raises(IntegrityError):
        post(player, 100)
    assert player.balance_cents == 1001_00


def test_the_database_refuses_a_transfer_of_nothing(player):
    with pytest.raises(IntegrityError):
        post(player, 0)


def test_the_database_refuses_a_negative_balance(player):
    with pytest.raises(IntegrityError):
        Wallet.objects.update(balance_cents=-1)


@pytest.mark.parametrize("taken", [("PLAYER", "new@example.org"), ("new", "Player@Example.org")])
def test_the_database_refuses_a_name_or_address_taken_in_another_case(player, taken):
    with pytest.raises(IntegrityError):
        User.objects.create(username=taken[0], email=taken[1])


def test_money_is_written_to_the_cent():
    assert [dollars(c) for c in (0, 5, -25, 125_050)] == ["$0.00", "$0.05", "−$0.25", "$1,250.50"]
    assert [brief_dollars(c) for c in (25, 100, 125)] == ["25¢", "$1", "$1.25"]
    assert [signed_dollars(c) for c in (100, 0)] == ["+$1.00", "$0.00"]


def test_a_refusal_names_the_amount_that_was_needed(player):
    with pytest.raises(InsufficientFunds, match=r"needs \$1,000.01, and you have \$1,000.00"):
        post(player, -1000_01)


def test_an_adjustment_is_no_loss_and_starts_no_sitting(player):
    post(player, -300)
    wallet = Wallet.objects.get()
    assert (wallet.lost_cents(), wallet.sitting()) == (0, None)


def test_closed_books_move_a_transfer_to_after_the_last_one_and_never_reopen(player, time_machine):
    now, hour = timezone.now() + timedelta(minutes=1), timedelta(hours=1)
    time_machine.move_to(now, tick=False)

    def post_and_give_the_time(key):
        wallet = ledger.lock(player.user.pk)
        at = ledger.booking_time(wallet)
        ledger.post(wallet, [ledger.Entry(key, TransferKind.ADJUSTMENT, 1)], at, is_played=True)
        return at

    ledger.close_books(now)
    assert [post_and_give_the_time(key) for key in "ab"] == [now, now]
    for until in (now + hour, now - hour):
        ledger.close_books(until)
    later = [post_and_give_the_time(key) for key in "cd"]
    assert later == [now + hour, now + hour + timedelta(microseconds=1)]
    assert Wallet.objects.get().played_at == now
