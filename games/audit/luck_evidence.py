"""Sum the evidence of luck in many hands. docs/methods.md gives the reasoning.

Each hand adds the logarithm of some likelihood ratios. Under an honest deal each ratio has an
expectation of at most 1, whatever the player decides, and so has their product over any hands.

The lines of a hand share its deal, so they are not independent. They are once the cards are held,
so each line has a ratio of its own against the decision made. Against best play, and in the counts
of what is dealt, a hand counts once.

The hands at a shared table have one dealer, and friends may pool their cards. So their odds are
those given every seat's cards, and best play is the best with that knowledge. For its game, a round
counts as the geometric mean of its hands' ratios, and as one deal.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from games.audit.tallies import GameTally, LogRatios, Tally
from games.engine import Cards, Record
from games.engine.shared_deal import deal_to_all
from games.payouts.expectations import (
    Column,
    DecidedHands,
    Floats,
    as_decided_hands,
    by_column,
    expect,
)
from games.payouts.play_totals import MICRO, PlayTotals
from games.solver import Solver
from games.solver.caribbean_stud import chances_at_tables
from games.solver.rank_sets import Ints
from games.stored_rows import HandRow

# Stored sums are of exactly these ratios, in this order, which is that of `LogRatios`.
# The first ratios test the odds of the decision made: each tilts the chances up or down by this
# power of the payout.
_TILTS = np.array([0.02, 0.08, 0.3, 1.0, -0.02, -0.08, -0.3])
# The other ratios test best play: each bets this share of a fortune that a hand will beat it.
_SHARES = np.array([0.005, 0.03, 0.2])


class PlayedColumn(NamedTuple):
    """Some hands of one column of a pay table, with who played each and how it ended."""

    column: Column
    hands: DecidedHands
    player_ids: Ints
    net_cents: Ints  # the result of each line of each hand, in order
    tables: Sequence[tuple[Cards, ...]] = ()  # if they were shared: every hand of each one's round

    @property
    def deals(self) -> Sequence[Cards]:
        """The hands that were dealt apart from each other: at a table, the first of each round."""
        if not self.tables:
            return self.hands.cards
        pairs = zip(self.hands.cards, self.tables, strict=True)
        return [cards for cards, table in pairs if tuple(cards[:5]) == table[0]]


def weigh_hands(hands: list[HandRow]) -> Tally:
    alone = [hand for hand in hands if hand.record.seat is None]
    shared = [hand for hand in hands if hand.record.seat is not None]
    columns = (
        each for some in (alone, shared) for each in by_column(some, wait_for_the_solver=True)
    )
    return weigh([_played(*alike) for alike in columns])


def _played(column: Column, hands: list[HandRow]) -> PlayedColumn:
    net_cents = []  # of each line
    for record in (hand.record for hand in hands):
        if record.lines == 1:
            net_cents.append(record.net_cents)
        else:
            stake_cents = record.stake_cents // record.lines
            net_cents += [line.payout_cents - stake_cents for line in record.every_line()]
    player_ids = np.array([hand.player_id for hand in hands])
    tables = [_every_hand(hand.record) for hand in hands if hand.record.seat is not None]
    decided = as_decided_hands(column, hands)
    return PlayedColumn(column, decided, player_ids, np.array(net_cents), tables)


def _every_hand(hand: Record) -> tuple[Cards, ...]:
    server_seed = bytes.fromhex(hand.server_seed)
    return deal_to_all(server_seed, hand.table_seeds or "", hand.shuffle_version).hands


def weigh(played: Sequence[PlayedColumn]) -> Tally:
    """Sum what these hands were expected to pay, and how lucky their deals and results were."""
    if not played:
        return Tally()
    deals: defaultdict[Solver[Any, Any], list[Cards]] = defaultdict(list)
    for each in played:
        deals[each.column.solver] += each.deals
    games = {solver.rules.slug: _count_deals(solver, cards) for solver, cards in deals.items()}
    logs = [_add_odds(games[each.column.solver.rules.slug], each) for each in played]
    player_ids = np.concatenate([each.player_ids for each in played])
    return Tally(games, _sums_by_player(player_ids, np.concatenate(logs)))


def _add_odds(game: GameTally, played: PlayedColumn) -> Ints:
    """Add the hands' expectations and luck to their game, and give each hand's luck."""
    column, hands, _, net_cents, tables = played
    odds, line_cents = expect(column, hands), hands.unit_cents * column.coins
    wager_cents, variance = line_cents * hands.lines, _whole(odds.variance)
    for cents in set(wager_cents.tolist()):
        alike = wager_cents == cents
        game.add_play(
            cents,
            PlayTotals(
                expected_microcents=int(odds.expected_microcents[alike].sum()),
                variance=int(variance[alike].sum()),
                best_microcents=int(odds.best_microcents[alike].sum()),
                best_staked_microcents=int(odds.best_staked_microcents[alike].sum()),
            ),
        )
    line_nets = net_cents / line_cents.repeat(hands.lines)
    alone = odds.chances, np.full(len(hands.cards), float(column.best_net))
    chances, best_net = _pooled_odds(played) if tables else alone
    logs = _log_ratios(column, chances, best_net, line_nets, hands.lines)
    for_the_game = logs // np.reshape(hands.players, (-1, 1))
    game.luck = game.luck.plus(LogRatios.read(for_the_game.sum(axis=0).tolist()))
    return logs


def _pooled_odds(played: PlayedColumn) -> tuple[Floats, Floats]:
    """Give each decision's chances, and the gain of the best one, given every seat's cards."""
    by_action = chances_at_tables(played.hands.cards, played.tables)
    made = [by_action[action][hand] for hand, action in enumerate(played.hands.decisions)]
    gains = [chances @ played.column.gains for chances in by_action.values()]
    return np.array(made), np.max(gains, axis=0)


def _log_ratios(
    column: Column, chances: Floats, best_net: Floats, line_nets: Floats, lines: Ints
) -> Ints:
    """Give the logarithms of the likelihood ratios in millionths, indexed [hand, ratio]."""
    nets = column.gains / column.coins
    worst, firsts = nets.min(), lines.cumsum() - lines
    expected_weights = np.einsum("he,et->ht", chances, (1 + nets - worst)[:, None] ** _TILTS)
    log_payouts = np.add.reduceat(np.log1p(line_nets - worst), firsts)
    tilted = log_payouts[:, None] * _TILTS - lines[:, None] * np.log(expected_weights)
    mean_net = np.add.reduceat(line_nets, firsts) / lines
    most_to_lose = np.maximum(1, best_net - worst)
    bet = np.log1p((mean_net - best_net)[:, None] * _SHARES / most_to_lose[:, None])
    return _whole(MICRO * np.hstack([tilted, bet]))


def _count_deals(solver: Solver[Any, Any], hands: Sequence[Cards]) -> GameTally:
    """Count how often each card, and each category, was among the player's first five."""
    if not hands:
        return GameTally()
    rules = solver.rules
    own = _codes("".join(map("".join, hands))).reshape(len(hands), -1)[:, :5]
    deck, wild_cards = _codes("".join(rules.deck)), _codes("".join(rules.wild_cards))
    cards = np.bincount(own.ravel(), minlength=deck.max() + 1)[deck]
    categories = np.bincount(solver.dealt(hands), minlength=len(rules.categories))
    tally = GameTally(
        deals=len(hands),
        deals_with_a_wild_card=int((own[..., None] == wild_cards).any(axis=(1, 2)).sum()),
        cards_dealt=Counter(dict(zip(rules.deck, cards.tolist(), strict=True))),
    )
    tally.count_categories(dict(zip(rules.categories, categories.tolist(), strict=True)))
    return tally


def _codes(cards: str) -> Ints:
    """Turn the two letters of each card into one number."""
    return np.frombuffer(cards.encode(), np.uint16).astype(np.int64)


def _whole(values: Floats) -> Ints:
    return np.rint(values).astype(np.int64)


def _sums_by_player(player_ids: Ints, logs: Ints) -> dict[int, LogRatios]:
    order = player_ids.argsort()
    distinct, starts = np.unique(player_ids[order], return_index=True)
    sums = np.add.reduceat(logs[order], starts).tolist()
    return dict(zip(distinct.tolist(), map(LogRatios.read, sums), strict=True))
