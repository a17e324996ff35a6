from contextlib import suppress

import pytest
from django.utils.translation import override
from hypothesis import given
from hypothesis import strategies as st

from core.money import brief_dollars, dollars, read_dollars
from core.numbers import Ambiguous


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


@given(st.integers(0, 10**12), st.sampled_from(["en", "es", "de"]))
def test_what_the_site_writes_it_reads_back(cents, language):
    with override(language):
        assert read_dollars(dollars(cents)) == read_dollars(brief_dollars(cents)) == cents


@given(st.integers(0, 10**7), st.sampled_from([1, 100]), st.permutations(["en", "es", "de"]))
def test_what_one_language_writes_no_other_misreads(number, unit, languages):
    with override(languages[0]):
        written = brief_dollars(number * unit)
    with override(languages[1]), suppress(Ambiguous):
        assert read_dollars(written) == number * unit


@pytest.mark.parametrize("language", ["es", "de"])
class TestWithADecimalComma:
    @pytest.fixture(autouse=True)
    def in_the_language(self, language):
        with override(language):
            yield

    def test_money_stays_in_dollars(self):
        written = [dollars(-1250_50), *map(brief_dollars, (25, 1_25, 1000_00))]
        assert [each.replace("\u00a0", " ") for each in written] == [
            *("−1.250,50 $", "25 ¢", "1,25 $", "1.000 $")
        ]

    @pytest.mark.parametrize(
        ("typed", "cents"),
        {
            **{"1.250,50 $": 1250_50, "1250,5": 1250_50, "1 250,50": 1250_50, "1.250": 1250_00},
            **{"12,50": 12_50, "12.50": 12_50, "1,250.50": 1250_50, ",5": 50, "25 centavos": 25},
            **{"5 dólares": 5_00, "5 Dollar": 5_00, "1.000.000": 1_000_000_00},
        }.items(),
    )
    def test_an_amount_is_read_as_people_type_it(self, typed, cents):
        assert read_dollars(typed) == cents

    @pytest.mark.parametrize("typed", ["1,250", "0.250", "1.2500", "1.250.50", "1,2,3", "10 50"])
    def test_an_ambiguous_amount_is_refused_with_an_example(self, typed):
        with pytest.raises(Ambiguous, match=r"1\.250,50"):
            read_dollars(typed)
