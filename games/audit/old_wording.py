"""How versions 0.1 and 0.2 worded findings and reports. This is a stored format: never reword it.

They stored a finding as sentences, and knew it again by them. So a fault that is found today is
put in their words here, to look it up among what they stored and keep its review.
"""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from typing import Any

import regex

from games.audit.models import Finding

_MENTION = (
    r"\b(?:[Pp]layer|operator) (?P<user>\d{1,18})\b"
    r"|\b[Hh]and (?P<hand>[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
    r"|, as (?P<adjustment>adjust:[0-9a-f]+)"
    r"|(?P<time>\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{6}) UTC"
)
# What someone typed follows each of these, and mentions nothing: a reviewer's note, a tournament's
# name and the site's. It runs to the end of its line or, in HTML, of its element.
_BEFORE_TYPED_TEXT = r"(?<=by operator \d+): |TOURNAMENT: |>Tournament: |<title>"
MENTION_IN_TEXT = regex.compile(rf"(?P<typed>(?:{_BEFORE_TYPED_TEXT}).*)|{_MENTION}")
MENTION_IN_HTML = regex.compile(rf"(?P<typed>(?:{_BEFORE_TYPED_TEXT})[^<]*)|{_MENTION}")

# For each fault, the words that set its message apart from the others of its code. A hand's fault
# has its line and its record around them, a row's its number, and a seal's its date.
_OF_A_HAND = {
    "wrong_seed": "The revealed seed does not match the commitment.",
    "wrong_cards/dealt": "The cards dealt do not follow from the seeds.",
    "wrong_cards/final": "The final cards do not follow from the seeds and the decision.",
    "wrong_cards/dealer": "The dealer's cards do not follow from the seeds.",
    "wrong_result/lines": "The hand does not have a draw for each line that was bet.",
    "wrong_result/category": "The category is not the one that the cards make.",
    "wrong_result/outcome": "The outcome does not follow from the cards and the decision.",
    "wrong_result/state": "A hand that was played out is not settled.",
    "wrong_stake": "The stake does not follow from the wager and the decision.",
    "wrong_payout": "The payout is not what the hand's pay table gives.",
    "unreadable_hand/field": "The hand's record or its pay table is damaged.",
    "unreadable_hand/record": "The hand's record or its pay table is damaged.",
}
_OF_A_ROW = {
    "missing_contribution/row": "does not have the next number, so a row is missing",
    "side_bet_without_hand": "is a side bet, but its player has no such hand of Caribbean Stud",
    "wrong_meter/before_hand": "is dated before its hand",
    "wrong_meter/order": "is dated before the row before it",
    "wrong_meter/opening": "does not follow from the row before it",
    "wrong_meter/terms": "is not under the terms that were in force",
    "wrong_meter/closing": "leaves the meter at an amount that does not follow from its prize",
    "wrong_side_prize/category": "does not have the category that the cards make",
    "wrong_side_prize/amount": "has a prize that does not follow from the cards and the meter",
}
_OF_A_SEAL = {
    "broken_chain/no_report": "has no report that sealed it",
    "broken_chain/deleted": "has been deleted",
    "broken_chain/changed": "is not the one in its report",
    "broken_chain/version": "is not of the version that made it",
    "broken_chain/link": "does not follow from its hours and the seal before it",
}
_OF_THE_REST = {
    "changed_pay_table": "{game} pay table {pay_table} has been changed since it was published.",
    "wrong_transfer": "Transfer {key} is not as its hand calls for.",
    "missing_transfer": "Transfer {key} is missing.",
    "stray_transfer": "Nothing calls for transfer {key}.",
    "missing_transfer/prize": "Transfer {key} is missing, or is not the prize that was won.",
    "missing_contribution/side_bet": "A side bet was taken, but the meter has no row for it.",
    "wrong_meter/day": "The opening meter and the day's rows do not come to the closing meter.",
    "wrong_meter/missing": "The jackpot's meter is missing. "
    "`casino migrate` rebuilds it from its last row.",
    "wrong_meter/changed": "The jackpot's meter is not as its last row left it.",
    "wrong_standings/place": "The final standings of tournament {tournament} are not as its hands "
    "make them.",
    "wrong_standings/departure": "Tournament {tournament} and the activity log differ on who left "
    "it.",
    "broken_seal": "The {sealed} of {date} do not match its stored seal.",
    "unexpected_seal": "The {sealed} of {date} do not match the seal given.",
}
# These faults were known by an identity, in place of their sentences.
_IDENTITIES = {
    **dict.fromkeys(
        ("wrong_balance", "changed_past", "books_do_not_balance"), "off by {off_cents}"
    ),
    "missing_guard": "{date} {guards}",
    "missing_guard/put_back": "event {event}",
    "paid_too_much": "{game} paid more than the decisions made can explain {when}",
    "paid_too_little": "{game} paid less than the decisions made can explain {when}",
    "above_best_play": "{game} paid more than best play can explain {when}",
    "paid_too_much/side_bets": "Side bets won too often {when}",
    "uneven_cards/card": "{game} dealt the card {card} too {often} {when}",
    "uneven_cards/wild": "{game} dealt {wild} too {often} {when}",
    "uneven_categories": "{game} dealt “{category}” too {often} {when}",
    "lucky_player": "Player {player} has been too lucky to believe {when}",
}
_WINDOWS = {"day": "the day", "30_days": "30 days", "all_time": "all time"}
# The categories whose names were not their codes in title case, for one game or for any other.
_CATEGORIES = {
    "double-joker natural_royal_flush": "Royal Flush, no joker",
    "double-joker wild_royal_flush": "Royal Flush with a joker",
    "deuces-wild natural_royal_flush": "Natural Royal Flush",
    "joker-poker natural_royal_flush": "Natural Royal Flush",
    "joker-poker high_pair": "Kings or Better",
    "bonus-poker four_of_a_kind": "Four 5–K",
    "double-double-bonus four_of_a_kind": "Four 5–K",
    "natural_royal_flush": "Royal Flush",
    "high_pair": "Jacks or Better",
    "four_low": "Four 2–4",
    "four_aces_with_kicker": "Four Aces with 2–4",
    "four_low_with_kicker": "Four 2–4 with A–4",
    "nothing": "No prize",
}
_UNDEALABLE = "a hand that can be dealt again"


def recognise(findings: list[Finding]) -> None:
    """Give each of these findings that an old version also found the fingerprint that it stored."""
    if not findings:
        return
    old = Finding.objects.filter(fault="", code__in={each.code for each in findings})
    if stored := {_as_stored(each): each.fingerprint for each in old.order_by("pk")}:
        for each in findings:
            key = each.code, each.hand_id, each.player_id, _in_old_words(each.fault, each.values)
            each.fingerprint = stored.get(key, each.fingerprint)


def _as_stored(old: Finding) -> tuple[object, ...]:
    # Why a hand cannot be dealt again is the text of an exception, which may be reworded.
    found = "" if old.old_expected == _UNDEALABLE else old.old_found
    identity = old.old_identity or (old.old_message, old.old_expected, found)
    return old.code, old.hand_id, old.player_id, identity


def _in_old_words(fault: str, values: dict[str, Any]) -> str | tuple[str, str, str] | None:
    """Give a fault's identity, or else its three sentences. Give None if it is a newer fault."""
    words = values | _words_for(values)
    if fault in _IDENTITIES:
        return _IDENTITIES[fault].format_map(words)
    if fault in _OF_A_HAND:
        line = f"Line {values['line']}: " if values.get("line") else ""
        message = f"{line}{_OF_A_HAND[fault]} ({_record(SimpleNamespace(**values['recorded']))})"
    elif fault in _OF_A_ROW:
        message = f"Row {values['row']} of the jackpot's meter {_OF_A_ROW[fault]}."
    elif fault in _OF_A_SEAL:
        message = f"The seal of {values['date']} {_OF_A_SEAL[fault]}."
    elif fault in _OF_THE_REST:
        message = _OF_THE_REST[fault].format_map(words)
    else:
        return None
    return message, *_contrast(fault, values.get("expected"), values.get("found"))


def _words_for(values: dict[str, Any]) -> dict[str, str]:
    game, category = values.get("game", ""), values.get("category", "")
    name = _CATEGORIES.get(f"{game} {category}") or _CATEGORIES.get(category) or _title(category)
    return {
        "game": _title(game),
        "category": name,
        "often": "often" if values.get("is_often") else "seldom",
        "wild": "a joker" if values.get("are_jokers") else "a wild card",
        "when": f"{_WINDOWS.get(values.get('window', ''))} {values.get('occasion')}",
        "sealed": "hands, transfers and side bets"
        if values.get("has_side_bets")
        else "hands and transfers",
    }


def _contrast(fault: str, expected: Any, found: Any) -> tuple[str, str]:
    whole = {
        "unreadable_hand/record": (_UNDEALABLE, ""),
        "missing_contribution/side_bet": ("a row of the meter", "none"),
        "side_bet_without_hand": ("its hand", "none"),
        "wrong_side_prize/category": (expected or "damaged cards", str(found)),
        "wrong_meter/missing": ("the meter", "none"),
        "missing_transfer/prize": (f"a prize of {_dollars(expected)}", "no such transfer"),
        "broken_chain/no_report": ("a report", "none"),
        "broken_chain/deleted": (expected, "no seal"),
        "broken_chain/version": ("its report's version, and a known one", f"version {found}"),
    }
    return whole.get(fault) or (_value(fault, expected), _value(fault, found))


def _value(fault: str, value: Any) -> str:
    part: Any = SimpleNamespace(**value) if isinstance(value, dict) else None
    match fault.rpartition("/")[2]:
        case "wrong_stake" | "wrong_payout" | "opening" | "amount" | "day":
            return _dollars(value)
        case "before_hand" | "order":
            return _time(value)
        case "wrong_transfer" | "missing_transfer" | "stray_transfer" if part:
            amount, at = _dollars(part.cents), _time(part.at)
            return f"{part.kind} of {amount} for player {part.player} at {at}"
        case "missing_transfer" | "stray_transfer":
            return "no transfer"
        case "terms":
            return f"version {part.version}: {', '.join(map(_dollars, part.cents))}"
        case "closing":
            cents = part.taken_cents, part.top_up_cents, part.closing_cents
            return "{} taken, {} topped up, {} left".format(*map(_dollars, cents))
        case "changed" if part:
            terms = _value("terms", part.terms)
            return f"{_dollars(part.cents)} after row {part.row}, under {terms}"
        case "place" if part:
            result = f"{_dollars(part.score_cents)} from {part.hands} hands"
            return f"place {part.place}, with {result}, and a prize of {_dollars(part.prize_cents)}"
        case "place":
            return "no place"
        case "departure":
            return "an entrant who left" if value else "an entrant who stayed"
    return str(value)


def _record(hand: SimpleNamespace) -> str:
    against = f" against {hand.dealer_cards}" if hand.dealer_cards else ""
    lines = f" on {hand.lines} lines" if hand.lines != 1 else ""
    return (
        f"Recorded: {hand.game}, {hand.units} × {hand.unit_cents}¢{lines}, dealt {hand.dealt}, "
        f"ended with {hand.cards}{against}, {hand.category}, at {_time(hand.ended_at)}."
    )


def _title(code: str) -> str:
    words = regex.split("[-_]", code)
    return " ".join(word if word in ("of", "a", "or") else word.title() for word in words)


def _dollars(cents: object) -> str:
    if not isinstance(cents, int):
        return str(cents)
    return f"{'−' if cents < 0 else ''}${abs(cents) // 100:,}.{abs(cents) % 100:02}"


def _time(microseconds: int | None) -> str:
    at = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(microseconds=microseconds or 0)
    return f"{at:%Y-%m-%d %H:%M:%S.%f} UTC" if microseconds else "no time"
