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
from accounts.models import Transfer, User, Wallet
from casino.common import bulk, sql
from casino.common.microseconds import from_microseconds, to_microseconds
from casino.simulation.players import CARELESSNESS, GameHabit, Player
from games import hand_transfers
from games.audit import days
from games.audit.models import Purpose, Report
from games.coach import grading
from games.engine import GAMES, SHUFFLE_VERSION, Cards, Record, commit, jackpot
from games.engine.lines import Dealing
from games.jackpot import meter
from games.jackpot.models import MeterRow
from games.models import Game, Hand, State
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
    client_seed: str
    top: Cards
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
        self._pay_tables = {slug: Game.live_table(slug) for slug in GAMES}
        self._tables = {slug: pay_table.read() for slug, pay_table in self._pay_tables.items()}

        # Rows are dated in order, so none can be put before one that the meter already has.
        self._meter = meter.lock()
        self._takes_side_bets = self._meter.is_open and not self._meter.last_number

        players = self._sign_up()
        keenness = list(accumulate(self._random.lognormvariate(0, 1) for _ in players))
        for first in range(0, self._hands, BATCH):
            count = min(BATCH, self._hands - first)
            self._play(first, self._random.choices(players, cum_weights=keenness, k=count))
            on_progress(count)

        wallets = [
            Wallet(player_id=p.id, balance_cents=p.balance_cents, refilled_at=p.refilled_at)
            for p in players
        ]
        Wallet.objects.bulk_update(wallets, ["balance_cents", "refilled_at"], batch_size=500)
        self._meter.save()

    def _sign_up(self) -> list[Player]:
        taken = {name.lower() for name in User.objects.values_list("username", flat=True)}
        names = (f"simulated-{number}" for number in range(1, self._player_count + len(taken) + 1))
        users = User.objects.bulk_create(
            User(username=name, password="!", is_simulated=True, date_joined=self._starts_at)
            for name in [name for name in names if name not in taken][: self._player_count]
        )
        Wallet.objects.bulk_create(Wallet(player_id=user.pk) for user in users)
        on_offer = {slug: rules.wagers(self._tables[slug]) for slug, rules in GAMES.items()}
        players = [
            Player(
                user.pk,
                self._random.choice(CARELESSNESS),
                [GameHabit.drawn(slug, wagers, self._random) for slug, wagers in on_offer.items()],
            )
            for user in users
        ]
        sql.insert(
            Transfer,
            [
                each.post(ledger.grant(each.id, self._starts_at), self._starts_at)
                for each in players
            ],
        )
        return players

    @bulk.without_collecting_cycles()
    def _play(self, first: int, turns: list[Player]) -> None:
        deals = [*map(self._deal, turns)]
        self._decide(deals)
        transfers: list[dict[str, Any]] = []
        self._side_bets: list[dict[str, Any]] = []
        hands = [self._settle(first + n, deal, transfers) for n, deal in enumerate(deals)]
        sql.insert(Hand, [*map(_columns, hands)])
        sql.insert(Transfer, transfers)
        sql.insert(MeterRow, self._side_bets)
        grading.grade_new(hands)

    def _deal(self, player: Player) -> _Deal:
        habit = self._random.choice(player.habits)
        server_seed, client_seed = self._random.randbytes(32), self._random.randbytes(16).hex()
        return _Deal(
            player,
            habit,
            server_seed,
            client_seed,
            GAMES[habit.game].shuffle(server_seed, client_seed, SHUFFLE_VERSION),
        )

    def _decide(self, deals: list[_Deal]) -> None:
        alike: defaultdict[tuple[str, int], list[_Deal]] = defaultdict(list)
        for deal in deals:
            alike[deal.habit.game, deal.habit.wagers[0].units].append(deal)
        for (game, coins), group in alike.items():
            solver = SOLVERS[game]
            seen = [deal.top[: solver.rules.cards_seen] for deal in group]
            for deal, best in zip(
                group, solver.best_decisions(seen, self._tables[game], coins), strict=True
            ):
                is_careless = self._random.random() < deal.player.carelessness
                deal.decision = self._random.choice(solver.rules.decisions) if is_careless else best

    def _settle(self, number: int, deal: _Deal, transfers: list[dict[str, Any]]) -> HandRow:
        player, game = deal.player, deal.habit.game
        dealt_at = (
            self._starts_at + self._slot * number + self._slot * self._random.uniform(0.01, 0.4)
        )
        ended_at = dealt_at + min(THINKING_TIME, self._slot / 2)
        rules, wager, lines = GAMES[game], player.wager(deal.habit), deal.habit.lines
        side_bet = self._takes_side_bets and rules.takes_a_side_bet and deal.habit.likes_a_side_bet
        needed_cents = rules.full_stake_cents(wager) * lines + side_bet * jackpot.STAKE_CENTS
        if player.balance_cents < needed_cents:
            transfers.append(player.post(player.top_up(dealt_at), dealt_at))

        dealing = Dealing(rules, SHUFFLE_VERSION, deal.server_seed, deal.client_seed, wager, lines)
        result = dealing.ending(deal.decision, self._tables[game])
        draws, wager_cents = result.pop("draws"), wager.cents * lines
        record = Record(
            game=game,
            shuffle_version=SHUFFLE_VERSION,
            commitment=commit(deal.server_seed),
            client_seed=deal.client_seed,
            server_seed=deal.server_seed.hex(),
            decision=str(deal.decision),
            **wager._asdict(),
            **result,
        )
        hand_id = str(uuid7())
        opening = hand_transfers.for_the_deal(hand_id, wager_cents)
        side_payout_cents = None
        if side_bet:
            side_payout_cents = self._side_bet(hand_id, player, record.category, dealt_at)
            opening += hand_transfers.for_the_side(hand_id, side_payout_cents)
        ending = hand_transfers.for_the_ending(
            hand_id, State.SETTLED, wager_cents, record.stake_cents, record.payout_cents
        )
        transfers += [player.post(entry, dealt_at) for entry in opening]
        transfers += [player.post(entry, ended_at) for entry in ending]
        return HandRow(
            id=hand_id,
            player_id=player.id,
            state=State.SETTLED.value,
            finished_by_house=False,
            pay_table_id=self._pay_tables[game].id,
            dealt_at=to_microseconds(dealt_at),
            ended_at=to_microseconds(ended_at),
            record=record,
            lines=lines,
            draws=draws,
            side_payout_cents=side_payout_cents,
        )

    def _side_bet(self, hand_id: str, player: Player, category: str, at: datetime) -> int:
        """Move the meter for a side bet, and give its payout."""
        self._meter.cents += self._meter.contribution_cents
        self._meter.last_number += 1
        self._meter.moved_at = at
        row = meter.next_row(self._meter, str(category), hand_id=UUID(hand_id), player_id=player.id)
        self._meter.cents = row.closing_cents
        self._side_bets.append(meter.as_columns(row))
        return row.payout_cents


def _columns(hand: HandRow) -> dict[str, Any]:
    """Give the hand as a row of its table, already graded."""
    columns = hand._asdict()
    times = {name: from_microseconds(columns[name]) for name in ("dealt_at", "ended_at")}
    record: Record = columns.pop("record")
    del columns["side_payout_cents"]  # which is stored in the meter's row
    return columns | record._asdict() | times | {"id": UUID(hand.id), "is_graded": True}
