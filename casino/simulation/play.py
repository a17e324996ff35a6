"""Days of play by simulated players, on the real engine, solver and ledger rules."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import accumulate
from random import Random
from typing import Any
from uuid import UUID

from django.db import connection, transaction
from django.utils import timezone
from uuid6 import uuid7

from accounts import ledger
from accounts.models import User, Wallet
from casino.simulation.players import CARELESSNESS, GameHabit, Player
from core import bulk
from core.microseconds import from_microseconds, to_microseconds
from games import hand_transfers
from games.audit import days
from games.audit.models import Purpose, Report
from games.coach.grading import TO_GRADE
from games.engine import GAMES, Record, hands, read_cards
from games.jackpot import services as jackpot_services
from games.jackpot.models import MeterRow
from games.models import RECORD_COLUMNS, Game, Hand, State
from games.payouts.services import TO_TOTAL, store_prices
from games.solver import SOLVERS
from games.stored_rows import HandRow

BATCH = 20_000
THINKING_TIME = timedelta(seconds=4)


class SiteInUse(Exception):
    pass


@dataclass(slots=True)
class _Deal:
    player: Player
    habit: GameHabit
    server_seed: bytes
    record: Record
    decision: Any = None


class Simulation:
    def __init__(self, hands: int, players: int, day_count: int, seed: int) -> None:
        self._hands, self._player_count, self._random = hands, players, Random(seed)
        today = timezone.localdate()
        self.first_day = today - timedelta(days=day_count)
        self._starts_at = days.bounds(self.first_day)[0]
        # Each hand has a slot of its own, so no player is ever in two at once.
        self._slot = (days.bounds(today)[0] - self._starts_at) / hands

    @transaction.atomic
    def run(self, on_progress: Callable[[int], object]) -> None:
        """Sign the players up and play every hand.

        It is all one transaction, because a worker must not seal a day that is still being filled.
        """
        if Hand.objects.exists() or Report.objects.filter(purpose=Purpose.SEALING).exists():
            raise SiteInUse
        if connection.vendor == "postgresql":
            # Check each row at once, or millions of deferred checks would queue.
            connection.cursor().execute("SET CONSTRAINTS ALL IMMEDIATE")
        else:
            connection.cursor().execute("PRAGMA cache_size=-100000")  # KiB, for the indexes
        store_prices()  # as a site's worker would have
        self._pay_tables = {slug: Game.live_table(slug) for slug in GAMES}
        self._tables = {slug: pay_table.read() for slug, pay_table in self._pay_tables.items()}

        # Rows are dated in order, so none can be put before one that the meter already has.
        self._meter = jackpot_services.lock_meter()
        self._takes_side_bets = self._meter.is_open and not self._meter.last_number

        players = self._sign_up()
        keenness = list(accumulate(self._random.lognormvariate(0, 1) for _ in players))
        for first in range(0, self._hands, BATCH):
            count = min(BATCH, self._hands - first)
            self._play(first, self._random.choices(players, cum_weights=keenness, k=count))
            on_progress(count)

        Wallet.objects.bulk_update([each.wallet for each in players], ["refilled_at"], 500)
        self._meter.save()

    def _sign_up(self) -> list[Player]:
        taken = {name.lower() for name in User.objects.values_list("username", flat=True)}
        names = (f"simulated-{number}" for number in range(1, self._player_count + len(taken) + 1))
        users = User.objects.bulk_create(
            User(username=name, password="!", is_simulated=True, date_joined=self._starts_at)
            for name in [name for name in names if name not in taken][: self._player_count]
        )
        wallets = Wallet.objects.bulk_create(Wallet(player_id=user.pk) for user in users)
        on_offer = {slug: rules.wagers(self._tables[slug]) for slug, rules in GAMES.items()}
        players = [
            Player(
                wallet,
                self._random.choice(CARELESSNESS),
                [
                    GameHabit.drawn(slug, wagers, self._takes_side_bets, self._random)
                    for slug, wagers in on_offer.items()
                ],
            )
            for wallet in wallets
        ]
        grants = ledger.Batch()
        for wallet in wallets:
            grants.post(wallet, [ledger.grant(wallet.pk, self._starts_at)], self._starts_at)
        grants.save()
        return players

    @bulk.without_collecting_cycles()
    def _play(self, first: int, turns: list[Player]) -> None:
        deals = [*map(self._deal, turns)]
        self._decide(deals)
        self._transfers = ledger.Batch()
        self._side_bets: list[MeterRow] = []
        played = [self._settle(first + n, deal) for n, deal in enumerate(deals)]
        bulk.insert(Hand, [*map(_columns, played)])
        self._transfers.save()
        MeterRow.objects.bulk_create(self._side_bets)
        TO_GRADE.add_new(played)
        TO_TOTAL.add_new(played)

    def _deal(self, player: Player) -> _Deal:
        habit = self._random.choice(player.habits)
        server_seed, client_seed = self._random.randbytes(32), self._random.randbytes(16).hex()
        record = hands.deal(GAMES[habit.game], habit.wagers[0], server_seed, client_seed)
        return _Deal(player, habit, server_seed, record)

    def _decide(self, deals: list[_Deal]) -> None:
        alike: defaultdict[tuple[str, int], list[_Deal]] = defaultdict(list)
        for deal in deals:
            alike[deal.habit.game, deal.habit.wagers[0].units].append(deal)
        for (game, coins), group in alike.items():
            solver = SOLVERS[game]
            seen = [read_cards(f"{deal.record.dealt} {deal.record.dealer_cards}") for deal in group]
            for deal, best in zip(
                group, solver.best_decisions(seen, self._tables[game], coins), strict=True
            ):
                is_careless = self._random.random() < deal.player.carelessness
                deal.decision = self._random.choice(solver.rules.decisions) if is_careless else best

    def _settle(self, number: int, deal: _Deal) -> HandRow:
        wallet, game, hand_id = deal.player.wallet, deal.habit.game, uuid7()
        dealt_at = (
            self._starts_at + self._slot * number + self._slot * self._random.uniform(0.01, 0.4)
        )
        ended_at = dealt_at + min(THINKING_TIME, self._slot / 2)
        wager = deal.player.wager(deal.habit)  # by the balance that their earlier hands left
        if wallet.balance_cents < GAMES[game].full_stake_cents(wager) + wager.side_cents:
            self._transfers.post(wallet, [deal.player.top_up(dealt_at)], dealt_at)

        record = deal.record._replace(unit_cents=wager.unit_cents)
        opening = hand_transfers.for_the_deal(hand_id, record)
        if wager.side_bet:
            row = self._side_bet(hand_id, wallet.pk, record.category, dealt_at)
            record = record._replace(side_bet=row.record)
            opening += hand_transfers.for_the_side(hand_id, row.payout_cents)
        record = hands.settle(record, deal.server_seed, deal.decision, self._tables[game])
        ending = hand_transfers.for_the_ending(hand_id, State.SETTLED, record)
        self._transfers.post(wallet, opening, dealt_at)
        self._transfers.post(wallet, ending, ended_at)
        return HandRow(
            id=str(hand_id),
            player_id=wallet.pk,
            state=State.SETTLED.value,
            finished_by_house=False,
            pay_table_id=self._pay_tables[game].id,
            dealt_at=to_microseconds(dealt_at),
            ended_at=to_microseconds(ended_at),
            decided_at=None,
            record=record,
        )

    def _side_bet(self, hand_id: UUID, player_id: int, category: str, at: datetime) -> MeterRow:
        """Move the meter for a side bet."""
        self._meter.cents += self._meter.contribution_cents
        self._meter.last_number += 1
        self._meter.moved_at = at
        row = jackpot_services.next_row(self._meter, category, hand_id=hand_id, player_id=player_id)
        self._meter.cents = row.closing_cents
        self._side_bets.append(row)
        return row


def _columns(hand: HandRow) -> dict[str, Any]:
    """Give the hand as a row of its table, already graded and totalled."""
    columns = hand._asdict()
    record = columns.pop("record")
    columns |= {name: from_microseconds(columns[name]) for name in ("dealt_at", "ended_at")}
    columns |= {name: getattr(record, name) for name in RECORD_COLUMNS}
    return columns | {"id": UUID(hand.id), "is_graded": True, "is_totalled": True}
