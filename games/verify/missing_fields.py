"""Find what a hand lacks for its check, as when a column was deleted from the CSV.

The first release's exports had no lines, side bets or totals. A hand is taken for one of those
only if nothing shows it to be later. Otherwise a deleted column could hide a fault, or invent one.
"""

from collections.abc import Mapping
from typing import Any

from games.engine import GAMES

_SINCE_THE_FIRST_RELEASE = {"lines", "draws", "side_bet", "total_stake_cents", "total_payout_cents"}


def missing_field(hand: Mapping[str, Any]) -> str | None:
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
