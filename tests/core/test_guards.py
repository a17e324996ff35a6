"""What the database itself refuses, whoever asks."""

import uuid

import pytest
from django.core import checks
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from accounts.models import Transfer
from core import guards
from games.audit import services as audit_services
from games.audit.models import Report
from games.models import Hand, PayTable


def refused(change):
    with pytest.raises(IntegrityError), transaction.atomic():
        change()
    return True


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


def test_a_transfer_never_changes(player):
    assert refused(lambda: Transfer.objects.update(amount_cents=1))
    assert refused(lambda: sql("DELETE FROM accounts_transfer"))


def test_transfers_cannot_be_wiped_or_replaced_wholesale(player):
    if connection.vendor == "sqlite":
        assert refused(
            lambda: sql("REPLACE INTO accounts_transfer SELECT * FROM accounts_transfer")
        )
    else:
        sql("SET CONSTRAINTS ALL IMMEDIATE")
        assert refused(lambda: sql("TRUNCATE accounts_transfer"))


def test_a_settled_hand_is_frozen(player):
    player.play("flush")
    assert refused(lambda: Hand.objects.update(payout_cents=1))
    assert refused(lambda: Hand.objects.update(cards="As Ks Qs Js Ts"))
    assert refused(lambda: sql("DELETE FROM games_hand"))


def test_an_open_hand_keeps_its_deal(player):
    player.deal("flush")
    assert refused(lambda: Hand.objects.update(client_seed="other"))
    assert refused(lambda: Hand.objects.update(units=1))
    assert refused(lambda: sql("DELETE FROM games_hand"))


def test_an_open_hand_cannot_hold_its_seed(player):
    player.deal("flush")
    assert refused(lambda: Hand.objects.update(server_seed="00" * 32))


def copy_of(hand, **changes):
    fields = Hand.objects.values().get(pk=hand["id"])
    return lambda: Hand.objects.create(**fields | {"id": uuid.uuid4()} | changes)


def test_a_commitment_is_played_once(player):
    assert refused(copy_of(player.play("flush")))


def test_a_player_has_one_open_hand_in_a_game(player):
    assert refused(copy_of(player.deal("flush"), commitment="f" * 64))


def test_a_published_pay_table_never_changes(db):
    assert refused(lambda: PayTable.objects.update(terms={}))


def test_of_a_finished_report_only_the_state_of_its_mail_changes(db):
    audit_services.finish(audit_services.begin_today())
    assert Report.objects.update(mailed_at=timezone.now()) == 1
    assert refused(lambda: Report.objects.update(subject="clean"))


def test_a_system_check_notices_missing_triggers(db):
    assert checks.run_checks(databases=["default"]) == []
    guards.remove()
    assert {message.id for message in checks.run_checks(databases=["default"])} == {"accounts.W001"}
