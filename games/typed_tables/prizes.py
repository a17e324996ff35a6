"""The prizes of one row, as people write them: `9`, `5-for-1`, `20 to 1`, or one for each coin."""

import re
from collections.abc import Iterator
from typing import Any

from games.engine import Rules

MAX_PRIZE = 1_000_000_000
_MOST_PIECES = 20
_RATIO = re.compile(r"(?i)(?<=[0-9])[\s-]*(for|to|:)[\s-]*(?:1|one)(?![0-9])")
_ONLY_NUMBERS = re.compile(r"""(?:[0-9\s,;|.'’"*]|\s[-–]\s|(?<=[0-9])[/:]|\s/)+""")


def read_prizes(rules: Rules[Any, Any], text: str) -> list[int]:
    """Read a prize for each coin, or one for each column. Raises ValueError with the reason.

    A machine's prizes are "for 1", as they include the stake. A table's odds are "to 1".
    """
    ratios = {"for" if word.lower() == "for" else "to" for word in _RATIO.findall(text)}
    numbers = _read_numbers(_RATIO.sub(" ", text), len(rules.columns))
    if rules.outcomes:
        return [max(0, number - 1) for number in numbers] if "for" in ratios else numbers
    if "to" in ratios:
        raise ValueError(
            f"is written “to 1”, but a machine's prizes include the stake. "
            f"Write {numbers[0]} for 1 or {numbers[0] + 1} for 1, whichever you mean"
        )
    return numbers


def _read_numbers(text: str, columns: int) -> list[int]:
    plain = re.sub(r"(?i)(?<=[0-9])(?:\.00?(?![0-9])|\s*coins?\b)", "", text)
    has_a_fraction = re.search(r"\.(?![0-9]{3}(?![0-9]))[0-9]", plain)
    pieces = re.findall(r"([^0-9]*)([0-9]+)", plain)
    if has_a_fraction or not pieces or not _ONLY_NUMBERS.fullmatch(plain):
        raise ValueError(f"must be given a whole number up to {MAX_PRIZE:,}")
    readings = [
        numbers
        for numbers in (_groupings(pieces) if len(pieces) <= _MOST_PIECES else ())
        if len(numbers) in (1, columns)
    ]
    if len(readings) > 1:
        readings = [numbers for numbers in readings if numbers[1:] and numbers == sorted(numbers)]
    if len(readings) != 1:
        wanted = f"one prize or {columns}" if columns > 1 else "one prize"
        raise ValueError(f"must be given {wanted}, and “{text.strip()[:60]}” is not clearly that")
    if max(readings[0]) > MAX_PRIZE:
        raise ValueError(f"must be given a whole number up to {MAX_PRIZE:,}")
    return readings[0]


def _groupings(pieces: list[tuple[str, str]]) -> Iterator[list[int]]:
    """Give each way to read runs of digits as numbers, since a comma may also mark thousands.

    Each piece is a run of digits, with whatever came before it.
    """
    if not pieces:
        yield []
    for length in range(1, min(4, len(pieces)) + 1):
        if (number := _one_number(pieces[:length])) is not None:
            yield from ([number, *rest] for rest in _groupings(pieces[length:]))


def _one_number(pieces: list[tuple[str, str]]) -> int | None:
    (_, first), *rest = pieces
    if len(first) > (3 if rest else 12) or (first[0] == "0" and len(first) == 3):
        return None
    # `4 000` and `1,000,000` can only be one number, but `50 100` and `50,100,150` could be lists.
    is_round = any(digits[0] == "0" for _, digits in rest)
    marks = ",.'’\u00a0\u202f" + " " * is_round
    are_thousands = all(len(mark) == 1 and mark in marks and len(n) == 3 for mark, n in rest)
    if not are_thousands or (rest[1:] and not is_round):
        return None
    return int(first + "".join(digits for _, digits in rest))
