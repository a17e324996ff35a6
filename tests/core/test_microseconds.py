from datetime import UTC, datetime

from hypothesis import example, given
from hypothesis import strategies as st

from accounts.models import User
from core.microseconds import Microseconds, to_microseconds


def test_the_database_counts_the_microseconds_of_any_time_as_python_does(db):
    User.objects.create(username="ada")

    @given(st.datetimes(timezones=st.just(UTC)))
    @example(datetime(2027, 3, 1, 23, 59, 59, 999_999, UTC))
    @example(datetime(2027, 3, 1, 12, tzinfo=UTC))
    def check(at):
        User.objects.update(date_joined=at)
        counted = User.objects.values_list(Microseconds("date_joined"), flat=True)
        assert counted[0] == to_microseconds(at)

    check()
