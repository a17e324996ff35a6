"""Any run of bets, limits, adjustments, new tables and midnights, against a simple model."""

from datetime import UTC, datetime, timedelta

import hypothesis
import pytest
import time_machine
from django.db import transaction
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from accounts.events import Actor
from accounts.refusals import CannotBeDone
from accounts.services import operators
from games import services as game_services
from games.engine import GAMES
from games.models import Game, PayTable
from tests.browser.games import dealt, ends_in
from tests.support import side_bets
from tests.support.players import MACHINE, STUD, Player, find_salt

# The hands that the model knows, with what each pays for a coin or an ante.
PAT = {"nothing": 0, "two_pairs": 1, "flush": 4}
STRAIGHT_PAYS = {"jacks-or-better": 4, "bonus-poker": 4, "double-double-bonus": 4}
STRAIGHT_PAYS |= {"deuces-wild": 2, "bonus-deuces": 1, "joker-poker": 3}
SHOWDOWNS = {"dealer_wins": 0, "dealer_does_not_qualify": 4}


def salt_for(game, known, number):
    """Another salt for each `number`, as a commitment is played only once."""
    wanted = ends_in(known) if game == STUD else dealt(known, game)
    return find_salt(game, "seed", wanted, number * 10**6)


class Casino(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.now = datetime(2027, 1, 4, 12, tzinfo=UTC)
        self.travel = time_machine.travel(self.now, tick=False)
        self.clock = self.travel.start()
        self.player, self.steps = Player(), 0
        self.balance, self.lost, self.flush_pays = 1000_00, 0, 4
        self.limit, self.coming = None, None
        self.meter, self.jackpots = 10_000_00, 0
        self.open = {}  # by game: the hand, what it may come to stake, and what it will pay

    def teardown(self):
        self.travel.stop()
        transaction.savepoint_rollback(self.savepoint)

    def bet(self, game, known, fields, at_risk, pays):
        self.steps += 1
        side = 1_00 * fields.get("side_bet", False)
        if game not in self.open and known:
            self.player.plant(game, salt_for(game, known, self.steps))
        bet = f"games/{game}/hands/", self.player.a_bet(game, **fields)
        answer = self.player.post(*bet).json()
        exposed = self.lost + side + at_risk + sum(stake for _, stake, _ in self.open.values())
        if game in self.open:
            assert answer["code"] == "hand_open"
        elif self.limit is not None and exposed > self.limit:
            assert answer["code"] == "limit_reached"
        elif at_risk + side > self.balance:
            assert answer["code"] == "insufficient_funds"
        else:
            assert self.player.post(*bet).json() == answer
            self.balance -= answer["stake_cents"]
            self.open[game] = answer, at_risk, pays
            if side:
                self.settle_the_side_bet(answer["category"])

    def settle_the_side_bet(self, category):
        self.meter += 60
        share = {"royal_flush": self.meter, "straight_flush": self.meter // 10}.get(category, 0)
        won = share + {"four_of_a_kind": 500_00, "full_house": 100_00, "flush": 50_00}.get(
            category, 0
        )
        self.meter = max(10_000_00, self.meter - share)
        self.balance += won - 1_00
        self.lost -= won - 1_00

    @precondition(lambda self: STUD not in self.open and self.jackpots < 2)
    @rule(category=st.sampled_from(["royal_flush", "straight_flush", "flush"]))
    def win_a_side_prize_and_fold(self, category):
        side_bets.plant(self.player, category, self.jackpots)
        fields = {"ante_cents": 1_00, "side_bet": True, "client_seed": side_bets.CLIENT_SEED}
        self.bet(STUD, None, fields, 3_00, 0)
        if STUD in self.open:
            self.player.decide(self.open.pop(STUD)[0], "fold")
            self.lost += 1_00
            self.jackpots += 1

    @rule(
        known=st.sampled_from(list(PAT)),
        coin=st.sampled_from([25, 500]),
        coins=st.integers(1, 5),
        lines=st.sampled_from([1, 3, 5, 10]),
    )
    def play_the_machine(self, known, coin, coins, lines=1):
        pays = self.flush_pays if known == "flush" else PAT[known]
        wager, stake = {"coin_cents": coin, "coins": coins, "lines": lines}, coin * coins * lines
        self.bet(MACHINE, known, wager, stake, stake * pays)

    @rule(game=st.sampled_from(list(STRAIGHT_PAYS)), lines=st.sampled_from([1, 3, 5, 10]))
    def play_another_machine(self, game, lines):
        wager, stake = {"coin_cents": 100, "coins": 2, "lines": lines}, 2_00 * lines
        self.bet(game, "straight", wager, stake, stake * STRAIGHT_PAYS[game])

    @rule(
        known=st.sampled_from(list(SHOWDOWNS)),
        ante=st.sampled_from([1_00, 10_00, 100_00]),
        side_bet=st.booleans(),
    )
    def ante(self, known, ante, side_bet=False):
        self.bet(
            STUD,
            known,
            {"ante_cents": ante, "side_bet": side_bet},
            3 * ante,
            ante * SHOWDOWNS[known],
        )

    @precondition(lambda self: self.open)
    @rule(data=st.data(), folds=st.booleans())
    def decide(self, data, folds):
        game = data.draw(st.sampled_from(sorted(self.open)))
        hand, staked, paid = self.open[game]
        move = "fold" if folds and game == STUD else None
        if move:
            staked, paid = hand["stake_cents"], 0
        answer = self.player.decide(hand, move).json()
        if staked - hand["stake_cents"] > self.balance:
            assert answer["code"] == "insufficient_funds"
            return
        assert (answer["payout_cents"], self.player.decide(hand, move).json()) == (paid, answer)
        self.balance += paid - staked + hand["stake_cents"]
        self.lost += staked - paid
        del self.open[game]

    @rule(cents=st.sampled_from([None, 3_00, 30_00, 330_00]))
    def set_a_limit(self, cents):
        self.player.limit(cents)
        if self.limit is None or (cents is not None and cents <= self.limit):
            self.limit, self.coming = cents, None
        elif not self.coming or self.coming[0] != cents:
            self.coming = cents, self.now + timedelta(hours=24)

    @rule(cents=st.sampled_from([-990_00, -700_00, -1, 1, 50_00]))
    def adjust(self, cents):
        self.steps += 1
        try:
            operators.adjust(Actor(), self.player.user.pk, cents, str(self.steps))
        except CannotBeDone:
            assert self.balance + cents < 0
        else:
            self.balance += cents

    @rule()
    def change_what_a_flush_pays(self):
        self.flush_pays = {4: 3, 3: 4}[self.flush_pays]
        rules, live = GAMES[MACHINE], Game.live_table(MACHINE)
        terms = rules.write_table(rules.with_prize(live.read(), "flush", self.flush_pays))
        game_services.publish_pay_table(Actor(), PayTable(game=MACHINE, terms=terms), live.pk)

    @rule(data=st.data())
    def change_the_table_under_a_flush(self, data):
        self.play_the_machine("flush", 25, 1)
        self.change_what_a_flush_pays()
        if self.open:
            self.decide(data, folds=False)

    @rule(spare=st.sampled_from([-1, 0]))
    def bet_in_both_games_at_the_edge_of_a_limit(self, spare):
        self.set_a_limit(max(1, self.lost + 3_25 + spare))
        self.ante("dealer_wins", 1_00)
        self.play_the_machine("nothing", 25, 1)

    @rule()
    def ante_at_the_edge_of_the_balance(self):
        for balance in (2_99, 3_00):
            if balance != self.balance:
                self.adjust(balance - self.balance)
            self.ante("dealer_wins", 1_00)

    @rule(hours=st.sampled_from([1, 11, 24]))
    def wait(self, hours):
        day = self.now.date()
        self.now += timedelta(hours=hours)
        self.clock.move_to(self.now)
        self.lost *= self.now.date() == day
        if self.coming and self.coming[1] <= self.now:
            self.limit, self.coming = self.coming[0], None

    @invariant()
    def the_site_agrees(self):
        me = self.player.get("me/").json()
        found = me["balance_cents"], me["lost_today_cents"], me["loss_limit_cents"]
        assert found == (self.balance, self.lost, self.limit)
        moved = self.player.user.wallet.transfers.values_list("amount_cents", flat=True)
        assert sum(moved) == self.balance
        assert side_bets.meter_cents(self.player) == self.meter


@pytest.mark.slow
def test_the_site_does_as_the_model_does(db, settings):
    settings.SESSION_COOKIE_AGE = 10**8
    run_state_machine_as_test(
        Casino,
        settings=hypothesis.settings(
            max_examples=25, stateful_step_count=12, phases=[hypothesis.Phase.generate]
        ),
    )
