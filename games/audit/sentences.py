"""Fill in the sentences of `wording.py` with the values of a finding or a notice."""

from collections.abc import Callable, Mapping
from itertools import groupby
from string import Formatter
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Action
from core.microseconds import format_exact_time, from_microseconds
from core.money import dollars, signed_dollars
from games.audit import marks
from games.audit.faults import Fault
from games.audit.models import Finding
from games.audit.wording import FINDINGS, HEADLINES, NOTICES, PHRASES
from games.engine import GAMES

_SORTED_PAST_THE_LIMIT = 1000


class WordedFinding(NamedTuple):
    """A finding in words, which may hold `marks`."""

    finding: Finding
    message: str
    expected: str
    found: str
    headline: str  # the message without the hand's details
    contrast: tuple[str, str]  # expected and found, without a time that is the same in both


def of_finding(finding: Finding) -> WordedFinding:
    if not finding.fault:
        stored = finding.old_message, finding.old_expected, finding.old_found
        message, expected, found = map(marks.add_to_old_text, stored)
        return WordedFinding(finding, message, expected, found, message, (expected, found))
    fault, values = Fault(finding.fault), finding.values
    message, expected, found = (_fill(part, values) for part in FINDINGS[fault])
    if values.get("line"):
        message = say("on_a_line", line=values["line"], message=message)
    headline, contrast = HEADLINES.get(fault, message), (expected, found)
    if hand := values.get("recorded"):
        message = say("with_the_hand", message=message, has_lines=hand["lines"] != 1, **hand)
    if fault is Fault.WRONG_TRANSFER and values["expected"]["at"] == values["found"]["at"]:
        contrast = (
            say("undated_transfer", **values["expected"]),
            say("undated_transfer", **values["found"]),
        )
    return WordedFinding(finding, message, expected, found, headline, contrast)


def of_findings(findings: QuerySet[Finding], limit: int | None = None) -> list[WordedFinding]:
    """Word findings, and list those of one code, player and hand alphabetically."""
    worded: list[WordedFinding] = []
    rows = findings.all()[: limit and limit + _SORTED_PAST_THE_LIMIT]
    for _, alike in groupby(rows, lambda each: (each.code, each.player_id, each.hand_id)):
        worded += sorted(map(of_finding, alike), key=lambda each: marks.remove(each.message))
    return worded[:limit]


def of_notices(stored: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Word a report's notices. Those that version 0.2 and earlier stored are text already."""

    def line(code: str, values: dict[str, Any] | str) -> str:
        if isinstance(values, str):
            return marks.add_to_old_text(values)
        return _fill(NOTICES[code][1], values)

    return [
        {
            "code": code,
            "title": title,
            "count": kind["count"],
            "largest": [[size, line(code, values)] for size, values in kind["largest"]],
        }
        for code, (title, _) in NOTICES.items()
        for kind in stored
        if kind["code"] == code
    ]


def say(phrase: str, /, **values: object) -> str:
    return _fill(PHRASES[phrase], values)


def mention(phrase: str, kind: str, id: object) -> str:
    return marks.mark(kind, id, say(phrase, id=id))


def _odds(chance: float) -> str:
    return say("odds", one_in=1 / chance) if chance > 1e-12 else say("longest_odds")


_FORMATS: dict[str, Callable[[Any], object]] = {
    "dollars": lambda cents: dollars(cents) if isinstance(cents, int) else cents,  # if damaged
    "signed": signed_dollars,
    "amounts": lambda amounts: ", ".join(map(dollars, amounts)),
    "list": ", ".join,
    "game": lambda slug: GAMES[slug].name if slug in GAMES else slug,
    "action": lambda action: Action(action).label,
    "window": say,
    "odds": _odds,
    "place": lambda place: say("place", **place) if place else say("no_place"),
    "time": lambda at: marks.mark("time", at, format_exact_time(at)),
    "player": lambda id: mention("player", "user", id),
    "Player": lambda id: mention("Player", "user", id),
    "hand": lambda id: mention("hand", "hand", id),
    "adjustment": lambda key: mention("adjustment", "adjustment", key),
}


def _fill(sentence: str, values: Mapping[str, Any]) -> str:
    return _Filler(values).vformat(sentence, (), values)


class _Filler(Formatter):
    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = values

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in _FORMATS:
            return str(_FORMATS[format_spec](value))
        if format_spec in PHRASES:
            return say(format_spec, **value)
        if format_spec == "category":
            return str(GAMES[self._values["game"]].labels.get(value, value))
        if "|" in format_spec:
            if_true, _, if_false = format_spec.rpartition("|")
            return if_true if value else if_false
        if format_spec.startswith("%"):
            value = timezone.localtime(from_microseconds(value))
        return format(value, format_spec)
