"""Turn an hour's rows into the sums that the report and the tests of luck are made of."""

from collections import defaultdict

import numpy as np

from games.audit import luck_evidence
from games.audit.tallies import GameTally, Tally
from games.engine import Record
from games.payouts.expectations import Column, Columns, as_decided_hands
from games.payouts.play_totals import PlayTotals
from games.stored_rows import HandRow, TransferRow


class HourTally:
    def __init__(self, columns: Columns) -> None:
        self.tally, self._columns = Tally(), columns

    def add_transfers(self, transfers: list[TransferRow]) -> None:
        self.tally.transfers += len(transfers)
        for transfer in transfers:
            self.tally.moved_cents[transfer.kind] += transfer.amount_cents

    def add_money(self, settled: list[HandRow]) -> None:
        """Count what every settled hand staked and paid, whether or not it replays."""
        alike: defaultdict[tuple[str, int], list[Record]] = defaultdict(list)
        for hand in settled:
            alike[hand.record.game, hand.record.wager.cents].append(hand.record)
        for (game, wager_cents), records in alike.items():
            play = PlayTotals(
                hands=len(records),
                staked_cents=sum([record.stake_cents for record in records]),
                paid_cents=sum([record.payout_cents for record in records]),
            )
            self.tally.games.setdefault(game, GameTally()).add_play(wager_cents, play)

    def add_odds(self, sound: list[HandRow]) -> None:
        """Add the expectations and the luck of the hands that replay without a fault.

        The other hands are findings already, and their records may hold anything.
        """
        played = [_played(column, hands) for column, hands in self._columns.group(sound)]
        self.tally.add(luck_evidence.weigh(played))


def _played(column: Column, hands: list[HandRow]) -> luck_evidence.PlayedColumn:
    net_cents = [
        line.payout_cents - hand.record.stake_cents // hand.record.lines
        for hand in hands
        for line in hand.record.every_line()
    ]
    player_ids = np.array([hand.player_id for hand in hands])
    decided = as_decided_hands(column, hands)
    return luck_evidence.PlayedColumn(column, decided, player_ids, np.array(net_cents))
