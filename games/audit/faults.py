"""Every kind of fault that an audit can find. `wording.py` has a sentence for each."""

from enum import StrEnum


class Fault(StrEnum):
    """A value is the code that docs/audit.md lists and, after a slash, which case of it this is.

    Findings are stored and fingerprinted by these values, so a value never changes.
    """

    WRONG_SEED = "wrong_seed"
    WRONG_DEAL = "wrong_cards/dealt"
    WRONG_FINAL_CARDS = "wrong_cards/final"
    WRONG_DEALER_CARDS = "wrong_cards/dealer"
    WRONG_LINES = "wrong_result/lines"
    WRONG_CATEGORY = "wrong_result/category"
    WRONG_OUTCOME = "wrong_result/outcome"
    NOT_SETTLED = "wrong_result/state"
    WRONG_STAKE = "wrong_stake"
    WRONG_PAYOUT = "wrong_payout"
    UNREADABLE_FIELD = "unreadable_hand/field"
    UNREADABLE_RECORD = "unreadable_hand/record"
    CHANGED_PAY_TABLE = "changed_pay_table"

    WRONG_TRANSFER = "wrong_transfer"
    MISSING_TRANSFER = "missing_transfer"
    STRAY_TRANSFER = "stray_transfer"
    WRONG_BALANCE = "wrong_balance"
    CHANGED_PAST = "changed_past"
    BOOKS_DO_NOT_BALANCE = "books_do_not_balance"

    SIDE_BET_WITHOUT_ROW = "missing_contribution/side_bet"
    MISSING_ROW = "missing_contribution/row"
    SIDE_BET_WITHOUT_HAND = "side_bet_without_hand"
    ROW_BEFORE_ITS_HAND = "wrong_meter/before_hand"
    ROW_OUT_OF_ORDER = "wrong_meter/order"
    WRONG_ROW_OPENING = "wrong_meter/opening"
    WRONG_ROW_TERMS = "wrong_meter/terms"
    WRONG_ROW_CLOSING = "wrong_meter/closing"
    WRONG_SIDE_CATEGORY = "wrong_side_prize/category"
    WRONG_SIDE_PRIZE = "wrong_side_prize/amount"
    METER_DOES_NOT_BALANCE = "wrong_meter/day"
    MISSING_METER = "wrong_meter/missing"
    CHANGED_METER = "wrong_meter/changed"

    HAND_WITHOUT_ROUND = "wrong_round/missing"
    UNREADABLE_ROUND = "wrong_round/record"
    WRONG_ROUND_SEED = "wrong_round/seed"
    WRONG_ROUND_DEALER = "wrong_round/dealer"
    WRONG_SEATS = "wrong_round/seats"
    TWO_SEATS = "wrong_round/player"
    WRONG_SEED_HASH = "wrong_round/hash"
    WRONG_TABLE_SEEDS = "wrong_round/seeds"
    WRONG_SEAT_CARDS = "wrong_round/cards"
    APART_FROM_ITS_ROUND = "wrong_round/field"
    APART_IN_TIME = "wrong_round/time"
    DECIDED_OUTSIDE_ITS_ROUND = "wrong_round/decision"

    WRONG_PLACE = "wrong_standings/place"
    WRONG_DEPARTURE = "wrong_standings/departure"
    MISSING_PRIZE = "missing_transfer/prize"

    MISSING_GUARD = "missing_guard"
    GUARD_PUT_BACK = "missing_guard/put_back"
    BROKEN_SEAL = "broken_seal"
    UNEXPECTED_SEAL = "unexpected_seal"
    SEAL_WITHOUT_REPORT = "broken_chain/no_report"
    DELETED_SEAL = "broken_chain/deleted"
    CHANGED_SEAL = "broken_chain/changed"
    WRONG_SEAL_VERSION = "broken_chain/version"
    UNCHAINED_SEAL = "broken_chain/link"

    PAID_TOO_MUCH = "paid_too_much"
    PAID_TOO_LITTLE = "paid_too_little"
    ABOVE_BEST_PLAY = "above_best_play"
    LUCKY_SIDE_BETS = "paid_too_much/side_bets"
    UNEVEN_CARD = "uneven_cards/card"
    UNEVEN_WILD_CARDS = "uneven_cards/wild"
    UNEVEN_CATEGORY = "uneven_categories"
    LUCKY_PLAYER = "lucky_player"

    @property
    def code(self) -> str:
        return self.partition("/")[0]
