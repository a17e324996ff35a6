"""Read hands one at a time from JSON: the export, an API page, one hand, or "all my data"."""

from collections.abc import Iterator
from typing import IO, Any

import ijson

from games.verify.errors import MAX_HAND_CHARACTERS, UnreadableExport

MAX_DEPTH = 20
_LISTS_OF_HANDS = ("hands", "results")
_DEPTH_CHANGE = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


def read_hands(text: IO[str]) -> Iterator[tuple[str, Any]]:
    try:
        for number, hand in enumerate(_Reader(text).hands(), start=1):
            yield f"Hand {number}", hand
    except (ijson.JSONError, UnicodeError, ArithmeticError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise UnreadableExport(f"Its JSON is broken or cut short: {cause}.") from None


class _Reader:
    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self._characters = 0  # read since the last item of a list
        self._events: Iterator[tuple[str, Any]] = ijson.basic_parse(self, use_float=True)

    def read(self, size: int) -> bytes:
        """Give ijson the next part of the file, and refuse a value that is too long for a hand."""
        part = self._text.read(size)
        self._characters += len(part)
        if self._characters > MAX_HAND_CHARACTERS:
            raise UnreadableExport(
                "Its JSON is not a list of hands: a value in it is far too long for one."
            )
        return part.encode()

    def hands(self) -> Iterator[Any]:
        first, _ = next(self._events)
        yield from self._items() if first == "start_array" else self._in_an_object()
        next(self._events, None)  # which fails if anything follows

    def _in_an_object(self) -> Iterator[Any]:
        fields: dict[str, Any] = {}
        has_a_list = False
        while (key := next(self._events))[0] != "end_map":
            name, start = key[1], next(self._events)
            if start[0] == "start_array" and name in _LISTS_OF_HANDS:
                has_a_list = True
                yield from self._items()
            elif start[0] == "start_array" and "account" in fields:
                for _ in self._items():  # a player's transfers and the like, however many
                    pass
            else:
                fields[name] = self._value(start)
        if not has_a_list:
            yield fields

    def _items(self) -> Iterator[Any]:
        while (start := next(self._events))[0] != "end_array":
            yield self._value(start)
            self._characters = 0

    def _value(self, start: tuple[str, Any]) -> Any:
        builder, depth, event = ijson.ObjectBuilder(), 0, start
        while True:
            builder.event(*event)
            depth += _DEPTH_CHANGE.get(event[0], 0)
            if depth == 0:
                return builder.value
            if depth > MAX_DEPTH:
                raise UnreadableExport("Its JSON is not a list of hands: it is nested too deeply.")
            event = next(self._events)
