"""An audit's figures are trees of integers. They add up exactly, in any order, hours into days."""

from collections.abc import Iterable
from typing import Any

Tally = dict[str, Any]


def add(total: Tally, part: Tally) -> Tally:
    """Add `part` into `total`, and return that. Lists are added place by place."""
    for key, value in part.items():
        if isinstance(value, dict):
            add(total.setdefault(key, {}), value)
        elif isinstance(value, list):
            total[key] = [
                a + b for a, b in zip(total.get(key, [0] * len(value)), value, strict=True)
            ]
        else:
            total[key] = total.get(key, 0) + value
    return total


def summed(parts: Iterable[Tally]) -> Tally:
    total: Tally = {}
    for part in parts:
        add(total, part)
    return total
