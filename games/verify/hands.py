"""Check one exported hand, by the same replay as the audit's.

The first release's exports had no lines, side bets or totals. A hand is taken for one of those
only if nothing shows it to be later. Otherwise a deleted column could hide a fault, or invent one.
"""

from collections.abc import Mapping
from typing import Any

from games.engine import GAMES, Mismatch, Record, jackpot, replay
from games.engine.hands import Line, write_draws
from games.engine.replay import compare_lines, replay_side_bet
from games.engine.shared_deal import join_seeds
from games.verify.export_columns import CHECKED_COLUMNS, INTEGER, NAME, read_integer
from games.verify.readers import UnreadableExport

_SINCE_THE_FIRST_RELEASE = {"lines", "draws", "side_bet", "total_stake_cents", "total_payout_cents"}
_OF_A_LATE_STUD_HAND = ("ante_cents", "total_stake_cents")


def read(where: str, hand: Any) -> dict[str, Any]:
    """Read a hand's fields into the types that the site wrote, so that no spelling fails a hand."""
    if not isinstance(hand, dict):
        raise UnreadableExport(f"{where} is not a hand, but {hand!r:.40}.")
    fields = {name: hand[name] for name in CHECKED_COLUMNS if name in hand}
    for name, value in fields.items():
        try:
            fields[name] = None if value is None else _as_written(name, value)
        except ValueError:
            raise UnreadableExport(f"{where}: {name} cannot be {value!r:.40}.") from None
    return fields


def _as_written(name: str, value: Any) -> Any:
    column = CHECKED_COLUMNS[name]
    if column is INTEGER or name in ("hold", "pay_table", "side_bet"):
        value = _with_whole_numbers(value)
    is_of_its_kind = isinstance(value, column.json_type)
    if not is_of_its_kind or (name == "hold" and {*map(type, value)} - {int}):
        raise ValueError
    if name == "hold":
        return sorted(value)
    if name == "table_round":
        return _read_table_round(value)
    if name == "draws":
        return [*map(_read_line, value)]
    return value.strip().lower() if column is NAME else value


def _read_line(line: Any) -> Line:
    match line:
        case {"cards": [*cards], "category": str(category), "payout_cents": cents}:
            cards_as_text = " ".join(map(str, cards))
            return Line(cards_as_text, category.strip().lower(), _as_written("payout_cents", cents))
    raise ValueError


def _read_table_round(table_round: dict[str, Any]) -> dict[str, Any]:
    """Read it as the two fields of a `Record`."""
    seat, seeds = _with_whole_numbers(table_round.get("seat")), table_round.get("client_seeds", [])
    if not (isinstance(seat, int) and isinstance(seeds, list)) or {*map(type, seeds)} - {str}:
        raise ValueError
    return {"seat": seat, "table_seeds": join_seeds(seeds) or None}


def _with_whole_numbers(value: Any) -> Any:
    """Turn the numbers in `value` into integers. Another program may have saved 2 as 2.0 or "2"."""
    match value:
        case dict():
            return {name: _with_whole_numbers(each) for name, each in value.items()}
        case list():
            return [*map(_with_whole_numbers, value)]
        case str():
            return read_integer(value.strip())
        case int() | float() if not isinstance(value, bool) and value % 1 == 0:
            return int(value)
    raise ValueError


def check(where: str, hand: Mapping[str, Any]) -> list[Mismatch]:
    """Replay a hand, as `read` gives it, and list the fields that do not match."""
    if name := _missing_field(hand) if hand.get("id") else "id":
        raise UnreadableExport(_lacks(where, name))
    # The exports that have totals also say of each hand of Stud whether its table was shared.
    may_be_of_a_table = "table_round" not in hand and all(map(hand.get, _OF_A_LATE_STUD_HAND))
    hand = {name: value for name, value in hand.items() if value is not None}
    try:
        if hand["game"] not in GAMES:
            raise UnreadableExport(f"{where} is of an unknown game, {hand['game']!r}.")
        if hand["state"] == "void":
            return _check_void(hand)
        if hand["state"] != "settled":
            raise UnreadableExport(
                f"{where} is {hand['state']!r}. Only an ended hand can be checked."
            )
        mismatches = _check_settled(hand)
        if mismatches and may_be_of_a_table:
            raise UnreadableExport(_lacks(where, "table_round"))
        return mismatches
    except KeyError as missing:
        raise UnreadableExport(_lacks(where, missing.args[0])) from None
    except (TypeError, AttributeError) as error:
        raise UnreadableExport(
            f"{where} is not a hand as the site exports them: {error}."
        ) from None


def _lacks(where: str, name: str) -> str:
    return f"{where} has no {name}, which its check needs. Use the export as it was downloaded."


def _check_settled(hand: Mapping[str, Any]) -> list[Mismatch]:
    record = _as_record(hand)
    mismatches = replay(record, GAMES[record.game].read_table(hand["pay_table"]))
    if hand.get("draws") and not mismatches:
        mismatches = compare_lines(1, record.every_line()[0], hand["draws"][0])
    return mismatches or _check_totals(hand, record)


def _check_void(hand: Mapping[str, Any]) -> list[Mismatch]:
    """Check that a void hand was never decided, and that its stake came back."""
    fields = [Mismatch("payout_cents", hand["stake_cents"], hand["payout_cents"])]
    undecided = ("hold", "outcome", "server_seed", "draws")
    fields += [Mismatch(name, None, hand.get(name)) for name in undecided]
    record = _as_record({**hand, "hold": [], "outcome": "", "server_seed": "", "draws": []})
    return _differing(fields) + replay_side_bet(record) or _check_totals(hand, record)


def _check_totals(hand: Mapping[str, Any], record: Record) -> list[Mismatch]:
    """Check the side bet's stake, and that the totals, which older exports lack, add up."""
    due = {f"total_{name}": cents for name, cents in record.total._asdict().items()}
    fields = [Mismatch(name, cents, hand.get(name, cents)) for name, cents in due.items()]
    if side_bet := hand.get("side_bet"):
        fields.append(
            Mismatch("side_bet: stake_cents", jackpot.STAKE_CENTS, side_bet["stake_cents"])
        )
    return _differing(fields)


def _differing(fields: list[Mismatch]) -> list[Mismatch]:
    return [field for field in fields if field.expected != field.found]


def _as_record(hand: Mapping[str, Any]) -> Record:
    """Turn the API's fields into those that are stored. A missing one raises KeyError."""
    wager, decision, dealt = GAMES[hand["game"]].read_export(hand)
    draws = hand["draws"] if wager.lines > 1 else hand.get("draws", [])
    fields = {
        "outcome": "",
        **hand,
        **hand.get("table_round", {"seat": None, "table_seeds": None}),
        **wager._asdict(),
        "decision": decision,
        "dealt": " ".join(dealt),
        "cards": " ".join(hand["cards"]),
        "dealer_cards": " ".join(hand.get("dealer_cards", ())),
        "draws": write_draws(draws[1:]),
        "side_bet": _as_side_bet(hand["side_bet"]) if hand.get("side_bet") else None,
    }
    return Record._make(fields[name] for name in Record._fields)


def _as_side_bet(side_bet: Mapping[str, Any]) -> jackpot.SideBet:
    terms = jackpot.Terms._make(side_bet["terms"][name] for name in jackpot.Terms._fields)
    version = side_bet["terms"].get("version", 0)
    return jackpot.SideBet(side_bet["payout_cents"], side_bet["meter_cents"], version, terms)


def _missing_field(hand: Mapping[str, Any]) -> str | None:
    """Name a field that the replay would otherwise take for empty. A null one is not missing."""
    if not (rules := GAMES.get(hand.get("game", ""))):
        return None
    if rules.outcomes and not hand.get("dealer_cards"):
        return "dealer_cards"
    is_later = not _SINCE_THE_FIRST_RELEASE.isdisjoint(hand)
    if is_later and side_bet_is_unknown(hand):
        return "side_bet"
    if len(rules.line_counts) > 1 and hand.get("lines") is None:
        stakes = (hand.get(name) or 0 for name in ("coin_cents", "coins", "stake_cents"))
        coin_cents, coins, stake_cents = stakes
        on_several = [coin_cents * coins * lines for lines in rules.line_counts[1:]]
        if is_later or stake_cents in on_several:
            return "lines"
    return None


def side_bet_is_unknown(hand: Mapping[str, Any]) -> bool:
    """Say whether the hand could have had a side bet, and does not say if it did."""
    rules = GAMES.get(hand.get("game", ""))
    return bool(rules and rules.takes_a_side_bet and "side_bet" not in hand)


def has_the_house_table(hand: Mapping[str, Any]) -> bool:
    rules = GAMES[hand["game"]]
    return bool(rules.read_table(hand["pay_table"]) == rules.house_table)
