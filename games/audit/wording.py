"""The sentences of an audit's findings and notices. Reword any of them: nothing reads them back.

In a sentence, `{name}` is a value, `{name:dollars}` is a value in one of the `PHRASES` or of the
formats of `formatting.py`, and `{name:this|that}` is `this` if the value is true, or else `that`.
The rest of the mail is in templates/audit/.
"""

from typing import NamedTuple

from games.audit.faults import Fault


class Sentence(NamedTuple):
    message: str
    expected: str = "{expected}"
    found: str = "{found}"


_AMOUNTS = "{expected:dollars}", "{found:dollars}"
_TIMES = "{expected:time}", "{found:time}"
_RESULTS = "players' result {expected:signed}", "{found:signed}"
_DEALS = "{expected:,.1f} of {deals:,} deals", "{found:,}"
_GUARDS = "every guard in place", "without {guards:list}"
_ROW = "Row {row} of the jackpot's meter"
_ROUND = "Round {round} at table {table}"
_SEALED = "The {has_side_bets:hands, transfers and side bets|hands and transfers} of {date}"
_LUCK = "over {window:window}. By chance: at most {chance:odds}."

FINDINGS = {
    Fault.WRONG_SEED: Sentence("The revealed seed does not match the commitment."),
    Fault.WRONG_DEAL: Sentence("The cards dealt do not follow from the seeds."),
    Fault.WRONG_FINAL_CARDS: Sentence(
        "The final cards do not follow from the seeds and the decision."
    ),
    Fault.WRONG_DEALER_CARDS: Sentence("The dealer's cards do not follow from the seeds."),
    Fault.WRONG_LINES: Sentence("The hand does not have a draw for each line that was bet."),
    Fault.WRONG_CATEGORY: Sentence("The category is not the one that the cards make."),
    Fault.WRONG_OUTCOME: Sentence("The outcome does not follow from the cards and the decision."),
    Fault.NOT_SETTLED: Sentence("A hand that was played out is not settled."),
    Fault.WRONG_STAKE: Sentence(
        "The stake does not follow from the wager and the decision.", *_AMOUNTS
    ),
    Fault.WRONG_PAYOUT: Sentence("The payout is not what the hand's pay table gives.", *_AMOUNTS),
    Fault.UNREADABLE_FIELD: Sentence("The hand's record or its pay table is damaged."),
    Fault.UNREADABLE_RECORD: Sentence(
        "The hand's record or its pay table is damaged.", "a hand that can be dealt again"
    ),
    Fault.CHANGED_PAY_TABLE: Sentence(
        "{game:game} pay table {pay_table} has been changed since it was published."
    ),
    Fault.WRONG_TRANSFER: Sentence(
        "Transfer {key} is not as its hand calls for.", "{expected:transfer}", "{found:transfer}"
    ),
    Fault.MISSING_TRANSFER: Sentence(
        "Transfer {key} is missing.", "{expected:transfer}", "no transfer"
    ),
    Fault.STRAY_TRANSFER: Sentence(
        "Nothing calls for transfer {key}.", "no transfer", "{found:transfer}"
    ),
    Fault.WRONG_BALANCE: Sentence(
        "The wallet's balance is not the sum of its transfers.", *_AMOUNTS
    ),
    Fault.CHANGED_PAST: Sentence(
        "The ledger before {date} no longer adds up to what was sealed.", *_AMOUNTS
    ),
    Fault.BOOKS_DO_NOT_BALANCE: Sentence(
        "The opening balances and the day's transfers do not come to the closing balances.",
        *_AMOUNTS,
    ),
    Fault.SIDE_BET_WITHOUT_ROW: Sentence(
        "A side bet was taken, but the meter has no row for it.", "a row of the meter", "none"
    ),
    Fault.MISSING_ROW: Sentence(f"{_ROW} does not have the next number, so a row is missing."),
    Fault.SIDE_BET_WITHOUT_HAND: Sentence(
        f"{_ROW} is a side bet, but its player has no such hand of Caribbean Stud.",
        "its hand",
        "none",
    ),
    Fault.ROW_BEFORE_ITS_HAND: Sentence(f"{_ROW} is dated before its hand.", *_TIMES),
    Fault.ROW_OUT_OF_ORDER: Sentence(f"{_ROW} is dated before the row before it.", *_TIMES),
    Fault.WRONG_ROW_OPENING: Sentence(f"{_ROW} does not follow from the row before it.", *_AMOUNTS),
    Fault.WRONG_ROW_TERMS: Sentence(
        f"{_ROW} is not under the terms that were in force.", "{expected:terms}", "{found:terms}"
    ),
    Fault.WRONG_ROW_CLOSING: Sentence(
        f"{_ROW} leaves the meter at an amount that does not follow from its prize.",
        "{expected:closing}",
        "{found:closing}",
    ),
    Fault.WRONG_SIDE_CATEGORY: Sentence(
        f"{_ROW} does not have the category that the cards make.",
        "{expected:{expected}|damaged cards}",
    ),
    Fault.WRONG_SIDE_PRIZE: Sentence(
        f"{_ROW} has a prize that does not follow from the cards and the meter.", *_AMOUNTS
    ),
    Fault.METER_DOES_NOT_BALANCE: Sentence(
        "The opening meter and the day's rows do not come to the closing meter.", *_AMOUNTS
    ),
    Fault.MISSING_METER: Sentence(
        "The jackpot's meter is missing. `casino migrate` rebuilds it from its last row.",
        "the meter",
        "none",
    ),
    Fault.CHANGED_METER: Sentence(
        "The jackpot's meter is not as its last row left it.", "{expected:meter}", "{found:meter}"
    ),
    Fault.HAND_WITHOUT_ROUND: Sentence(
        "A hand at a shared table has ended, and no round has its commitment.", "its round", "none"
    ),
    Fault.UNREADABLE_ROUND: Sentence(f"{_ROUND} is damaged.", "a round that can be dealt again"),
    Fault.WRONG_ROUND_SEED: Sentence(f"{_ROUND} has a seed that does not match its commitment."),
    Fault.WRONG_ROUND_DEALER: Sentence(
        f"{_ROUND} has dealer's cards that do not follow from the seeds of its hands."
    ),
    Fault.WRONG_SEATS: Sentence(
        f"{_ROUND} does not have one hand for each seat that played.",
        "seats {expected}",
        "{found:seats {found}|no hand}",
    ),
    Fault.TWO_SEATS: Sentence(f"{_ROUND} has two hands of one player.", "one hand", "more"),
    Fault.WRONG_SEED_HASH: Sentence(
        f"{_ROUND} has a client seed that does not match the hash which the table showed."
    ),
    Fault.WRONG_TABLE_SEEDS: Sentence(
        f"{_ROUND} has a hand that does not list the seeds of all its hands, in seat order."
    ),
    Fault.WRONG_SEAT_CARDS: Sentence(f"{_ROUND} has a hand whose cards are not its seat's."),
    Fault.APART_FROM_ITS_ROUND: Sentence(f"{_ROUND} and one of its hands differ in `{{field}}`."),
    Fault.APART_IN_TIME: Sentence(f"{_ROUND} and one of its hands differ in `{{field}}`.", *_TIMES),
    Fault.DECIDED_OUTSIDE_ITS_ROUND: Sentence(
        f"{_ROUND} has a hand that was not decided during it.",
        "a time between the deal and the showdown",
        "{found:time}",
    ),
    Fault.WRONG_PLACE: Sentence(
        "The final standings of tournament {tournament} are not as its hands make them.",
        "{expected:place}",
        "{found:place}",
    ),
    Fault.WRONG_DEPARTURE: Sentence(
        "Tournament {tournament} and the activity log differ on who left it.",
        "an entrant who {expected:left|stayed}",
        "an entrant who {found:left|stayed}",
    ),
    Fault.MISSING_PRIZE: Sentence(
        "Transfer {key} is missing, or is not the prize that was won.",
        "a prize of {expected:dollars}",
        "no such transfer",
    ),
    Fault.MISSING_GUARD: Sentence(
        "Records can be changed: a trigger that guards them is gone, off or altered. "
        "Run `casino migrate` to put it back, and `casino audit --all` to look for changes.",
        *_GUARDS,
    ),
    Fault.GUARD_PUT_BACK: Sentence(
        "Records could be changed for a time: a start of the site found guards gone, "
        "and put them back. Run `casino audit --all` to look for changes.",
        *_GUARDS,
    ),
    Fault.BROKEN_SEAL: Sentence(f"{_SEALED} do not match its stored seal."),
    Fault.UNEXPECTED_SEAL: Sentence(f"{_SEALED} do not match the seal given."),
    Fault.SEAL_WITHOUT_REPORT: Sentence(
        "The seal of {date} has no report that sealed it.", "a report", "none"
    ),
    Fault.DELETED_SEAL: Sentence("The seal of {date} has been deleted.", found="no seal"),
    Fault.CHANGED_SEAL: Sentence("The seal of {date} is not the one in its report."),
    Fault.WRONG_SEAL_VERSION: Sentence(
        "The seal of {date} is not of the version that made it.",
        "its report's version, and a known one",
        "version {found}",
    ),
    Fault.UNCHAINED_SEAL: Sentence(
        "The seal of {date} does not follow from its hours and the seal before it."
    ),
    Fault.PAID_TOO_MUCH: Sentence(
        "{game:game} paid more than the decisions made can explain, " + _LUCK, *_RESULTS
    ),
    Fault.PAID_TOO_LITTLE: Sentence(
        "{game:game} paid less than the decisions made can explain, " + _LUCK, *_RESULTS
    ),
    Fault.ABOVE_BEST_PLAY: Sentence(
        "{game:game} paid more than best play can explain, " + _LUCK, *_RESULTS
    ),
    Fault.LUCKY_SIDE_BETS: Sentence(
        "Side bets won too often, " + _LUCK, "{expected:,.1f} of {bets:,} side bets", "{found:,}"
    ),
    Fault.UNEVEN_CARD: Sentence(
        "{game:game} dealt the card {card} too {is_often:often|seldom}, " + _LUCK, *_DEALS
    ),
    Fault.UNEVEN_WILD_CARDS: Sentence(
        "{game:game} dealt {are_jokers:a joker|a wild card} too {is_often:often|seldom}, " + _LUCK,
        *_DEALS,
    ),
    Fault.UNEVEN_CATEGORY: Sentence(
        "{game:game} dealt “{category:category}” too {is_often:often|seldom}, " + _LUCK, *_DEALS
    ),
    Fault.LUCKY_PLAYER: Sentence(
        "{player:Player} has been too lucky to believe, " + _LUCK,
        "wins in line with the odds",
        "far more, as if foreseeing the cards",
    ),
}
# Shorter messages, for use beside a link to the hand.
HEADLINES = {
    Fault.WRONG_TRANSFER: "A transfer is not as its hand calls for.",
    Fault.MISSING_TRANSFER: "A transfer is missing.",
}

_OF_A_HAND = "{paid_cents:dollars} on {amount_cents:dollars} to {player:player}, {hand:hand}"
NOTICES = {  # a heading, and the line for each notice under it, in the order of the mail
    "side_prize": (
        "Side prizes",
        "{amount_cents:dollars} from {is_from_the_meter:the meter|the house} to {player:player}, "
        "{hand:hand}",
    ),
    "large_win": ("Large wins", _OF_A_HAND),
    "adjustment": ("Adjustments", "{amount_cents:signed} for {player:player}{key:adjustment}"),
    "pay_table": ("New pay tables", "{game:game} pay table {pay_table} was published"),
    "side_terms": ("New amounts for the side bet", "Version {version} was published"),
    "amounts": (
        "New starting and refill amounts",
        "A start of {grant_cents:dollars}, and a refill to {refill_cents:dollars}",
    ),
    "reissue": ("Restores and changes of key", "{action:action} at {at:%H:%M %Z}"),
    "clock": (
        "A wrong clock",
        "{is_rewound:Records dated in the future were rewound at {at:%H:%M %Z}"
        "|The records go on to {at:%Y-%m-%d %H:%M %Z}. `casino clock` says what to do}"
        "{unsealed:. Seals mailed before that, for days from {unsealed} on, no longer hold|}",
    ),
    "void": ("Void hands", _OF_A_HAND),
    "finished_by_house": ("Hands finished by the house", _OF_A_HAND),
}

PHRASES = {
    "on_a_line": "Line {line}: {message}",
    "with_the_hand": "{message} (Recorded: {game}, {units} × {unit_cents}¢"
    "{has_lines: on {lines} lines|}, dealt {dealt}, ended with {cards}"
    "{dealer_cards: against {dealer_cards}|}, {category}, at {ended_at:time}.)",
    "transfer": "{kind} of {cents:dollars} for {player:player} at {at:time}",
    "undated_transfer": "{kind} of {cents:dollars} for {player:player}",
    "terms": "version {version}: {cents:amounts}",
    "closing": "{taken_cents:dollars} taken, {top_up_cents:dollars} topped up, "
    "{closing_cents:dollars} left",
    "meter": "{cents:dollars} after row {row}, under {terms:terms}",
    "place": "place {place}, with {score_cents:dollars} from {hands} hands, "
    "and a prize of {prize_cents:dollars}",
    "no_place": "no place",
    "day": "the day",
    "30_days": "30 days",
    "all_time": "all time",
    "odds": "1 in {one_in:,.0f}",
    "longest_odds": "1 in a trillion",
    "player": "player {id}",
    "Player": "Player {id}",
    "operator": "operator {id}",
    "hand": "hand {id}",
    "adjustment": ", as {id}",
    "link_to_a_hand": "see the hand",
    "adjusted_by": ", by {operator}: “{reason}”",
    "adjusted_by_a_command": ", by a command: “{reason}”",
}
