import pytest
from django.core.exceptions import ValidationError

from accounts.address_lists import MOST_ADDRESSES, read_addresses

BOTH = ["ann@example.org", "bo@example.net"]


@pytest.mark.parametrize(
    "pasted",
    [
        "ann@example.org\r\nbo@example.net\r\n\r\n",
        "ann@example.org bo@example.net",
        "ann@example.org, BO@Example.NET, ann@example.org.",
        "ann@example.org and bo@example.net",
        'To: "Lee, Ann" <ann@example.org>; Bo Ek <bo@example.net>',
        "'ann@old.example' <ann@example.org>,\n \"bo@old.example\" <bo@example.net>",
        "Ann (ann@example.org) <ann@example.org>; Bo [mailto:bo@example.net]",
        "Ann\tLee\tann@example.org\t2019\nBo\tEk\tbo@example.net\t2021",
        '"Lee, Ann","ann@example.org"\n"Ek, Bo","bo@example.net"',
        "Ann\t@annie\tann@example.org\nBo\thttps://x.example/@bo\tbo@example.net",
        "Ann\tann@example.org,bo@example.net\tasked @ AGM",
        "1;Lee;ann@example.org\n2;Ek;bo@example.net",
        "Ann Lee ann@example.org\nBo - bo@example.net",
        "1. ann@example.org\n• bo@example.net",
        "\ufeffann@example.org\u00a0\n\u202abo@example.net\u202c\u200b",
    ],
)
def test_a_list_is_read_as_people_copy_it(pasted):
    assert read_addresses(pasted) == (BOTH, [])


def test_apostrophes_and_other_scripts_stay_in_an_address():
    pasted = "o'neil@example.org, 'Bo' <bo+club@bücher.example>"
    assert read_addresses(pasted).addresses == ["o'neil@example.org", "bo+club@bücher.example"]


def test_a_line_without_an_address_is_told_of():
    pasted = "Name\tEmail\nAnn\tann@example.org\n\nCy\tcy.example.org\nBo\tbo@example.net\n,,"
    assert read_addresses(pasted) == (BOTH, [1, 4])


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("bo@example", "“bo@example” is not an email address"),
        ("bo@example,net", "“bo@example” is not"),
        ("bo @example.net", "“@example.net” is not"),
        ("bo@example.netcy@example.net", "is not an email address"),
        ("bo@example.co uk", "is “uk” part of the address"),
        ("Bo\tbo@mail.example .net", "is “.net” part of the address"),
        ("Bo\tbo,ek@example.net", "“bo,ek@example.net” is not"),
        ("Bo\tbo@example.co,uk", "“bo@example.co,uk” is not"),
        ("bo ek@example.net", "is “bo” part of the address"),
        ("Bo Ek <bo. ek@example.net>", "is “bo.” part of the address"),
    ],
)
def test_a_mistyped_address_is_refused_by_its_line(line, why):
    with pytest.raises(ValidationError, match=f"Line 2: .*{why}"):
        read_addresses(f"ann@example.org\n{line}")


def test_several_bad_lines_are_named_at_once():
    with pytest.raises(ValidationError, match=r"Line 1: .*Line 3: "):
        read_addresses("a@example\nb@example.org\nc@example")


def test_a_list_has_a_limit_and_needs_an_address():
    most = " ".join(f"m{number}@example.org" for number in range(MOST_ADDRESSES))
    assert len(read_addresses(most).addresses) == MOST_ADDRESSES
    for pasted, why in [(f"{most} one@example.org", "over 500"), ("Name", "no email address")]:
        with pytest.raises(ValidationError, match=why):
            read_addresses(pasted)
