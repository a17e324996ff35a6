import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.money import brief_dollars, dollars, read_dollars


@pytest.mark.parametrize(
    "typed",
    ["$1,250.50", "1250.5", " 1 250.50 ", "1\u00a0250,50", "1.250,50", "USD 1250.50", "+1'250.5 $"],
)
def test_an_amount_is_read_as_people_type_it(typed):
    assert read_dollars(typed) == 1250_50


@pytest.mark.parametrize(
    "typed", ["1.250", "12,50", "1,2500", "0,250", "1.2.3", "10 50", "1,250 500"]
)
def test_an_ambiguous_amount_is_refused(typed):
    with pytest.raises(ValueError, match="more than one way"):
        read_dollars(typed)


@pytest.mark.parametrize("typed", ["", "$", ".", "1e3", "€5", "five", "10²", "(5)", "−5", "9" * 99])
def test_what_is_no_amount_is_refused(typed):
    with pytest.raises(ValueError, match="Write"):
        read_dollars(typed)


@given(st.integers(0, 10**12))
def test_what_the_site_writes_it_reads_back(cents):
    assert read_dollars(dollars(cents)) == read_dollars(brief_dollars(cents)) == cents
