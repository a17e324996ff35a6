"""Turn an hour's rows into the sums that the report and the tests of luck are made of."""

from collections import defaultdict

import numpy as np

from games.audit import luck_evidence
from games.audit.tallies import GameTally, Tally
from games.engine import Record
from games.reporting.by_column import Columns, as_decided_hands
from games.reporting.play_totals import PlayTotals
from games.stored_rows import HandRow, TransferRow


class HourTally:
    def __init__(self) -> None:
        self.tally = Tally()
        self._columns = Columns(wait_for_the_solver=True)

    def add_transfers(self, transfers: list[TransferRow]) -> None:
        self.tally.transfers += len(transfers)
        for transfer in transfers:
            self.tally.moved_cents[transfer.kind] += transfer.amount_cents

    def add_money(self, settled: list[HandRow]) -> None:
        """Count what every settled hand staked and paid, whether or not it replays."""
        alike: defaultdict[tuple[str, int], list[Record]] = defaultdict(list)
        for hand in settled:
            alike[hand.record.game, hand.wager_cents].append(hand.record)
        for (game, wager_cents), records in alike.items():
            play = PlayTotals(
                hands=len(records),
                staked_cents=sum(record.stake_cents for record in records),
                paid_cents=sum(record.payout_cents for record in records),
            )
            by_wager = self.tally.games.setdefault(game, GameTally()).by_wager_cents
            by_wager[wager_cents] = by_wager.get(wager_cents, PlayTotals()) + play

    def add_odds(self, sound: list[HandRow]) -> None:
        """Add the expectations and the luck of the hands that replay without a fault.

        The other hands are findings already, and their records may hold anything.
        """
        for column, hands in self._columns.group(sound):
            player_ids = np.array([hand.player_id for hand in hands])
            net_cents = np.array([cents for hand in hands for cents in _net_cents_by_line(hand)])
            decided = as_decided_hands(column, hands)
            self.tally.add(luck_evidence.weigh(column, decided, player_ids, net_cents))


def _net_cents_by_line(hand: HandRow) -> list[int]:
    if hand.lines == 1:
        return [hand.record.net_cents]
    stake_cents = hand.record.stake_cents // hand.lines
    return [line.payout_cents - stake_cents for line in hand.every_line()]
