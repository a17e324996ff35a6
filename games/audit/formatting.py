"""Fill in the sentences of `wording.py` with the values that an audit stored."""

from collections.abc import Callable, Mapping
from itertools import groupby
from string import Formatter
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Action
from core.microseconds import format_exact_time, from_microseconds
from core.money import dollars, signed_dollars
from games.audit import mentions
from games.audit.faults import Fault
from games.audit.models import Finding
from games.audit.wording import FINDINGS, HEADLINES, NOTICES, PHRASES
from games.engine import GAMES

# Findings are sorted by their words, so more are read than are listed.
_SORTED_PAST_THE_LIMIT = 1000


class WordedFinding(NamedTuple):
    """A finding in words, which may hold the marks of `mentions`."""

    finding: Finding
    message: str
    expected: str
    found: str
    headline: str  # the message without the hand's details
    contrast: tuple[str, str]  # expected and found, without a time that is the same in both


def of_finding(finding: Finding) -> WordedFinding:
    if not finding.fault:
        stored = finding.old_message, finding.old_expected, finding.old_found
        message, expected, found = map(mentions.mark_old_text, stored)
        return WordedFinding(finding, message, expected, found, message, (expected, found))
    fault, values = Fault(finding.fault), finding.values
    message, expected, found = (_fill(part, values) for part in FINDINGS[fault])
    if values.get("line"):
        message = _say("on_a_line", line=values["line"], message=message)
    headline, contrast = HEADLINES.get(fault, message), (expected, found)
    if hand := values.get("recorded"):
        message = _say("with_the_hand", message=message, has_lines=hand["lines"] != 1, **hand)
    if fault is Fault.WRONG_TRANSFER and values["expected"]["at"] == values["found"]["at"]:
        contrast = (
            _say("undated_transfer", **values["expected"]),
            _say("undated_transfer", **values["found"]),
        )
    return WordedFinding(finding, message, expected, found, headline, contrast)


def of_findings(findings: QuerySet[Finding], limit: int | None = None) -> list[WordedFinding]:
    """Word findings, and list those of one code, player and hand alphabetically."""
    worded: list[WordedFinding] = []
    rows = findings.all()[: limit and limit + _SORTED_PAST_THE_LIMIT]
    for _, alike in groupby(rows, lambda each: (each.code, each.player_id, each.hand_id)):
        worded += sorted(
            map(of_finding, alike), key=lambda each: mentions.without_marks(each.message)
        )
    return worded[:limit]


def of_figures(stored: dict[str, Any]) -> dict[str, Any]:
    """Give a report's figures with their notices, games and categories in words.

    Version 0.2 and earlier stored these as text, which is given as it is.
    """
    figures = stored | {"notices": _of_notices(stored["notices"])}
    if highlights := stored.get("highlights"):
        best_hands = [_of_a_best_hand(hand) for hand in highlights["best_hands"]]
        figures["highlights"] = highlights | {"best_hands": best_hands}
    if tournaments := stored.get("tournaments"):
        figures["tournaments"] = [each | {"game": _game(each["game"])} for each in tournaments]
    return figures


def _of_a_best_hand(hand: dict[str, Any]) -> dict[str, Any]:
    if "title" in hand:
        return hand
    worded = {"title" if name == "category" else name: value for name, value in hand.items()}
    return worded | {
        "game": _game(hand["game"]),
        "title": _category(hand["game"], hand["category"]),
    }


def _of_notices(stored: list[dict[str, Any]]) -> list[dict[str, Any]]:
    def line(code: str, values: dict[str, Any] | str) -> str:
        if isinstance(values, str):
            return mentions.mark_old_text(values)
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


def _say(phrase: str, /, **values: object) -> str:
    return _fill(PHRASES[phrase], values)


def mention(phrase: str, kind: str, id: object) -> str:
    return mentions.mark(kind, id, _say(phrase, id=id))


def _game(slug: str) -> str:
    return GAMES[slug].name if slug in GAMES else slug


def _category(game: str, code: str) -> str:
    return str(GAMES[game].labels.get(code, code))


def _odds(chance: float) -> str:
    return _say("odds", one_in=1 / chance) if chance > 1e-12 else _say("longest_odds")


_FORMATS: dict[str, Callable[[Any], object]] = {
    "dollars": lambda cents: dollars(cents) if isinstance(cents, int) else cents,  # if damaged
    "signed": signed_dollars,
    "amounts": lambda amounts: ", ".join(map(dollars, amounts)),
    "list": ", ".join,
    "game": _game,
    "action": lambda action: Action(action).label,
    "window": _say,
    "odds": _odds,
    "place": lambda place: _say("place", **place) if place else _say("no_place"),
    "time": lambda at: mentions.mark("time", at, format_exact_time(at)),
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
            return _say(format_spec, **value)
        if format_spec == "category":
            return _category(self._values["game"], value)
        if "|" in format_spec:
            if_true, _, if_false = format_spec.rpartition("|")
            return if_true if value else if_false
        if format_spec.startswith("%"):
            value = timezone.localtime(from_microseconds(value))
        return format(value, format_spec)
