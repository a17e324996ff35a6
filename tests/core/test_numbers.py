import pytest
from django.core.exceptions import ValidationError
from django.utils.translation import override

from core.forms import CountField
from core.numbers import number, percent


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", "1,250 1,250.50 99.54%"),
        *((each, "1.250 1.250,50 99,54\u00a0%") for each in ("es", "de")),
    ],
)
def test_numbers_follow_the_language(language, written):
    with override(language):
        assert f"{number(1250)} {number(1250.5, 2)} {percent(0.99544, 2)}" == written


@pytest.mark.parametrize(
    ("language", "typed"),
    [("en", "1,000"), ("en", " 1000.0"), ("de", "1.000"), ("de", "1.000,00"), ("es", "1\u00a0000")],
)
def test_a_count_is_read_as_its_language_writes_it(language, typed):
    with override(language):
        assert CountField().clean(typed) == 1000


@pytest.mark.parametrize(("language", "typed"), [("en", "1.000"), ("de", "1,000")])
def test_a_count_that_could_mean_two_things_is_refused(language, typed):
    with override(language), pytest.raises(ValidationError, match=typed):
        CountField().clean(typed)


@pytest.mark.parametrize("typed", ["1.5", "1,00", "ten", "1e3", "10 00"])
def test_what_is_no_whole_number_is_refused(typed):
    with pytest.raises(ValidationError, match="whole number"):
        CountField().clean(typed)
