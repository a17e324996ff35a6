"""Each day is checked by the version that sealed it."""

from datetime import date
from types import SimpleNamespace

import pytest

from games.audit import seal
from games.audit import services as audit_services
from games.audit.models import Day
from games.audit.seal_formats import version_1
from games.engine import Record
from games.stored_rows import HandRow, TransferRow
from tests.support.audits import codes

FIELDS = dict(zip(Record._fields, range(len(Record._fields)), strict=True))
TRANSFER = TransferRow("hand:id:deal", 7, "stake", -125, 99875, 1000)


def seal_of(record):
    hour = version_1.HourDigest({3: "table"})
    hour.add([HandRow("id", 7, "settled", 0, 3, 1000, 2000, None, record)], [TRANSFER])
    return version_1.seal(date(2027, 3, 1), 0, 3000, "before", [hour.finish()])


def test_version_1_gives_the_seal_that_the_first_release_gave():
    assert (
        seal_of(Record(**FIELDS))
        == "1b8b070a70480af023fa66fe96d771fec016440258199e7f99e3fea647eafe92"
    )


def test_a_new_field_of_a_hand_leaves_version_1_as_it_is():
    assert seal_of(SimpleNamespace(another=10, **FIELDS)) == seal_of(Record(**FIELDS))


@pytest.fixture
def days_of_both_versions(player, clock, monkeypatch):
    player.play("flush")
    clock(2)
    player.play("straight")
    with monkeypatch.context() as as_first_released:
        as_first_released.setattr(seal, "SEAL_VERSION", 1)
        list(audit_services.audit(date(2027, 3, 1)))
    clock(3)
    (report,) = audit_services.audit(date(2027, 3, 2))
    assert codes(report) == set()
    return list(Day.objects.order_by("date"))


def test_days_of_two_versions_make_one_chain(days_of_both_versions):
    assert [day.seal_version for day in days_of_both_versions] == [1, 3]
    assert codes(audit_services.finish(audit_services.begin_everything())) == set()
    for day in days_of_both_versions:
        (again,) = audit_services.audit(day.date, day.seal)
        assert (again.seal, codes(again)) == (day.seal, set())


@pytest.mark.parametrize("version", [2, 9])
def test_a_changed_version_is_found(days_of_both_versions, version):
    Day.objects.filter(seal_version=1).update(seal_version=version)
    assert codes(audit_services.finish(audit_services.begin_everything())) == {"broken_chain"}
