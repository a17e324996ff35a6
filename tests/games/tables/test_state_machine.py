"""Any run of steps by three friends at a table, with time running out, against a simple model.

Each run starts twenty seconds before midnight, and ends with the audits of both days.
"""

import hashlib
from datetime import UTC, date, datetime, timedelta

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

from core import guards
from games.audit import services as audit_services
from games.engine import CARIBBEAN_STUD
from games.engine.caribbean_stud import Action, showdown, strength
from games.engine.shared_deal import deal_to_all
from games.models import PayTable
from games.solver import SOLVERS
from games.tables import clock
from games.tables.services import house
from tests.support.audits import codes
from tests.support.players import STUD, seed_of
from tests.support.tables import Friends

WHO = st.integers(0, 2)
SECONDS = {"antes": 15, "seeds": 5, "decisions": 30}
TABLE = CARIBBEAN_STUD.house_table


class SharedTable(RuleBasedStateMachine):
    rounds = across_midnight = 0  # in all the runs

    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.now = datetime(2027, 1, 4, 23, 59, 40, tzinfo=UTC)
        self.travel = time_machine.travel(self.now, tick=False)
        self.clock = self.travel.start()
        with guards.lifted():
            PayTable.objects.update(published_at=self.now)
        self.friends = Friends(3)
        self.players = self.friends.players
        self.seats, self.missed = {0: 1, 1: 2, 2: 3}, dict.fromkeys(range(3), 0)
        self.balances = [1000_00] * 3
        self.next_round()

    def teardown(self):
        try:
            self.clock.move_to(self.now + timedelta(days=2))
            reports = list(audit_services.audit(date(2027, 1, 5)))
            assert [codes(report) for report in reports[-2:]] == [set(), set()]
        finally:
            self.travel.stop()
            transaction.savepoint_rollback(self.savepoint)

    def next_round(self):
        self.stage, self.closes_at = "antes", None
        self.antes, self.seeds, self.cards, self.decisions = {}, set(), {}, {}

    def begin(self, stage):
        self.stage, self.closes_at = stage, self.now + timedelta(seconds=SECONDS[stage])

    def move_on(self, is_time_up=False):
        awaited = {who for who in self.seats if self.missed[who] < 2} - self.antes.keys()
        if self.stage == "antes" and self.antes and (is_time_up or not awaited):
            for who in self.seats.keys() - self.antes.keys():
                self.missed[who] += 1
            self.begin("seeds")
        elif self.stage == "antes" and is_time_up:
            self.closes_at = None
        elif self.stage == "seeds" and (is_time_up or self.seeds >= self.antes.keys()):
            self.deal()
        elif self.stage == "decisions" and (is_time_up or len(self.decisions) == len(self.cards)):
            self.show_down()

    def deal(self):
        able = (who for who in self.antes if self.balances[who] >= 3 * self.antes[who])
        if not (playing := sorted(self.seeds.intersection(able), key=self.seats.get)):
            return self.next_round()
        seeds = ",".join(f"seed{who}" for who in playing)
        self.dealer, hands = deal_to_all(self.server_seed, seeds, 1)
        self.cards = dict(zip(playing, hands, strict=True))
        self.staked, self.antes = {who: self.antes[who] for who in playing}, {}
        for who, cents in self.staked.items():
            self.balances[who] -= cents
        self.dealt_on = self.now.date()
        return self.begin("decisions")

    def show_down(self):
        for who, cards in self.cards.items():
            ante = self.staked[who]
            if who not in self.decisions:
                (best,) = SOLVERS[STUD].best_decisions([cards + self.dealer[:1]], TABLE, 1)
                self.take(who, best if self.balances[who] >= 2 * ante else Action.FOLD)
            if self.decisions[who] == Action.BET:
                outcome = showdown(own := strength(cards), strength(self.dealer))
                self.balances[who] += ante * TABLE.payout_in_antes(outcome, own.category)
        SharedTable.rounds += 1
        SharedTable.across_midnight += self.dealt_on != self.now.date()
        self.next_round()

    def take(self, who, decision):
        self.decisions[who] = decision
        self.balances[who] -= 2 * self.staked[who] * (decision == Action.BET)

    def twice(self, step):
        """Send a step and then send it again, with the commitment that it first had."""
        commitment = self.friends.row.commitment
        answer = step(commitment=commitment)
        step(commitment=commitment)
        return answer.json().get("code") if answer.status_code >= 400 else None

    @precondition(lambda self: self.stage == "antes")
    @rule(who=WHO, cents=st.sampled_from([1_00, 100_00]))
    def ante(self, who, cents):
        self.server_seed = seed_of(bytes(self.friends.row.salt))
        assert hashlib.sha256(self.server_seed).hexdigest() == self.friends.row.commitment
        refusal = self.twice(
            lambda **of: self.friends.ante(self.players[who], ante_cents=cents, **of)
        )
        if who not in self.seats:
            assert refusal == "not_seated"
        elif self.balances[who] < 3 * cents:
            assert refusal == "insufficient_funds"
        else:
            assert refusal is None
            self.antes[who], self.missed[who] = cents, 0
            self.closes_at = self.closes_at or self.now + timedelta(seconds=15)
            self.move_on()

    @precondition(lambda self: self.stage != "decisions")
    @rule(cents=st.sampled_from([1_00, 100_00]), seeds=st.sets(WHO, min_size=2))
    def everyone_goes_on(self, cents, seeds):
        for who in range(3):
            if self.stage == "antes":
                self.ante(who, cents)
        for who in sorted(seeds):
            if self.stage == "seeds":
                self.send_seed(who)

    @precondition(lambda self: self.stage == "seeds")
    @rule(who=WHO)
    def send_seed(self, who):
        refusal = self.twice(lambda **of: self.friends.send_seed(self.players[who], **of))
        assert (refusal is None) == (who in self.antes)
        self.seeds.add(who)
        self.move_on()

    @precondition(lambda self: self.stage == "antes" and self.antes)
    @rule(who=WHO)
    def withdraw(self, who):
        self.twice(lambda **of: self.friends.post(self.players[who], "antes/withdraw", of))
        self.antes.pop(who, None)
        self.missed[who] = 0

    @precondition(lambda self: self.stage == "decisions")
    @rule(data=st.data(), decision=st.sampled_from(Action))
    def decide(self, data, decision):
        who = data.draw(st.sampled_from(sorted(self.cards)))
        hand = self.friends.hand_of(self.players[who])
        assert hand["cards"] == list(self.cards[who])
        refusal = self.twice(lambda **_: self.players[who].decide(hand, decision))
        if who in self.decisions:
            assert refusal == (None if self.decisions[who] == decision else "hand_settled")
        elif decision == Action.BET and self.balances[who] < 2 * self.staked[who]:
            assert refusal == "insufficient_funds"
        else:
            self.take(who, decision)
            self.move_on()

    @precondition(lambda self: len(self.seats) > 1)
    @rule(data=st.data(), decisions=st.lists(st.sampled_from(Action), min_size=1, max_size=4))
    def play_a_round_slowly(self, data, decisions):
        if self.stage != "decisions":
            self.everyone_goes_on(1_00, {0, 1, 2})
        for decision in decisions:
            if self.stage == "decisions":
                self.decide(data, decision)
        self.wait(30, is_restarted=False)

    @rule(who=WHO)
    def get_up_or_sit_down(self, who):
        if who in self.seats:
            self.friends.post(self.players[who], "leave")
            self.get_up(who)
            return
        self.seats[who] = self.friends.sit(self.players[who]).json()["your_seat"]
        self.missed[who] = 0
        assert len({*self.seats.values()}) == len(self.seats)

    def get_up(self, who):
        del self.seats[who]
        self.antes.pop(who, None)
        self.move_on()

    @rule(who=WHO, cents=st.sampled_from([1_99, 299_99, 500_00]))
    def win_or_lose_elsewhere(self, who, cents):
        if cents != self.balances[who]:
            self.players[who].set_balance(cents)
        self.balances[who] = cents

    @rule(seconds=st.sampled_from([4, 15, 30]), is_restarted=st.booleans())
    def wait(self, seconds, is_restarted):
        self.now += timedelta(seconds=seconds)
        self.clock.move_to(self.now)
        if is_restarted and self.closes_at:
            house.start_the_time_afresh()
            self.begin(self.stage)
        clock.tick()
        if self.closes_at and self.closes_at <= self.now:
            self.move_on(is_time_up=True)

    @invariant()
    def the_site_agrees(self):
        table = self.friends.seen_by()
        assert (table["round"]["stage"], self.friends.row.closes_at) == (self.stage, self.closes_at)
        away = {seat: self.missed[who] >= 2 for who, seat in self.seats.items()}
        assert {each["seat"]: each["is_away"] for each in table["seats"]} == away
        assert [player.balance_cents for player in self.players] == self.balances


@pytest.mark.slow
def test_a_table_does_as_the_model_does(db):
    run_state_machine_as_test(
        SharedTable,
        settings=hypothesis.settings(
            max_examples=10, stateful_step_count=20, phases=[hypothesis.Phase.generate]
        ),
    )
    assert SharedTable.rounds >= 5
    assert SharedTable.across_midnight >= 1
