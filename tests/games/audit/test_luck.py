"""Cheating that leaves every hand's proof intact."""

import json
from datetime import date
from itertools import count, product

import numpy as np
import pytest

from benchmarks import luck_study as study
from games.audit import selectors as audit_selectors
from games.audit import services as audit_services
from games.audit.checks import luck
from games.audit.faults import Fault
from games.audit.tallies import LogRatios, Tally
from games.engine import DOUBLE_JOKER, read_cards
from games.engine.double_joker import Hold, category
from games.payouts.play_totals import MICRO
from tests.support.players import MACHINE, STUD, seed_of


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(study, "random", np.random.default_rng(1))


def codes(tally):
    return {alarm.fault.code for alarm in luck.alarms(tally, player_count=1)}


def test_honest_play_raises_no_alarm():
    assert (
        codes(
            study.summed(
                study.honest_play(game, study.tops(game, 20_000)) for game in (MACHINE, STUD)
            )
        )
        == set()
    )


@pytest.mark.parametrize(
    ("dealt", "hold", "lines"),
    [("As Ks Qs Js Ts", range(5), 1), ("As Ks Qs Js Ts", range(5), 10), ("2c 3d 7h 9s 4c", (), 1)],
)
def test_one_honest_royal_is_no_alarm_even_as_the_only_hand(dealt, hold, lines):
    royal = study.weigh(
        MACHINE,
        [read_cards(dealt)],
        [Hold.of(*hold)],
        np.array([lines]),
        np.full(lines, 599),
        np.array([1]),
    )
    assert codes(royal) == set()


def test_among_more_players_it_takes_more_luck_to_be_named():
    one_in_ten_million = Tally(players={7: LogRatios.read([round(np.log(1e7) * MICRO)] * 10)})
    assert [alarm.subject["player"] for alarm in luck.alarms(one_in_ten_million, 5)] == [7]
    assert list(luck.alarms(one_in_ten_million, 200)) == []


def test_a_house_that_withholds_jokers_is_caught():
    alarms = luck.alarms(study.grinding_house(40_000), player_count=1)
    assert (Fault.UNEVEN_WILD_CARDS, False) in [
        (each.fault, each.subject.get("is_often")) for each in alarms
    ]


def test_a_house_that_spoils_the_draw_is_caught():
    cards = [read_cards("As Ks 9s 4s 2d")] * 300
    never_fills = study.weigh(
        MACHINE,
        cards,
        [Hold.of(0, 1, 2, 3)] * 300,
        np.ones(300, int),
        np.full(300, -1),
        np.arange(300),
    )
    assert "paid_too_little" in codes(never_fills)


@pytest.mark.parametrize(("game", "lines"), [(MACHINE, 1), (MACHINE, 3), (STUD, 1)])
def test_each_ratio_against_a_decision_has_an_expectation_of_one(game, lines):
    column = study.COLUMNS[game]
    solver, table, coins = column.solver, column.table, column.coins
    cards, nets = (
        read_cards("As Kd 9s 9h 2s 3c")[: solver.rules.cards_seen],
        solver.nets(table, coins),
    )
    decision = solver.advise(cards, table).best.decision
    chances = solver.ways([cards], [decision])[0] / solver.common_ways
    endings = np.array([*product(range(len(nets)), repeat=lines)])
    ways, line_nets = len(endings), np.array(nets, float)[endings].ravel()
    logs = study.weigh(
        game, [cards] * ways, [decision] * ways, np.full(ways, lines), line_nets, np.arange(ways)
    )
    ratios = np.exp(
        np.array([each.too_high + each.too_low for each in logs.players.values()]) / MICRO
    )
    assert chances[endings].prod(axis=1) @ ratios == pytest.approx(1, abs=1e-5)


def test_a_player_who_foresees_the_deck_is_named_once_the_days_add_up(player, clock):
    seeds = (f"s{number}" for number in count())

    def cheat():
        server_seed = seed_of(bytes(player.user.seats.get().salt))
        lucky = next(
            s
            for s in seeds
            if category(DOUBLE_JOKER.shuffle(server_seed, s, version=1)[5:]) == "flush"
        )
        player.decide(player.bet(client_seed=lucky).json(), hold=[])

    player.a_bet()
    for day in (1, 2, 3):
        clock(day)
        for _ in range(5):
            cheat()
    clock(4)
    first, _, third = audit_services.audit(date(2027, 3, 3))
    assert first.failures == 0
    named = third.findings.filter(code="lucky_player", player_id=player.user.pk)
    assert [each.values["window"] for each in named] == ["30_days", "all_time"]
    assert {each.code for each in third.findings.all()} <= {
        "lucky_player",
        "paid_too_much",
        "above_best_play",
    }

    third.date = date(2027, 4, 1)
    windows = audit_selectors.luck_windows(third, {player.user.pk: LogRatios()})
    recent, ever = (
        windows[name].players[player.user.pk].too_high[-1] for name in ("30_days", "all_time")
    )
    assert recent == pytest.approx(ever / 3, rel=0.3)


def test_a_new_category_neither_breaks_the_sums_nor_raises_an_alarm():
    """Before, "flush" was no category of its own, and its hands counted as "nothing"."""
    before, since = (study.honest_play(MACHINE, study.tops(MACHINE, 20_000)) for _ in range(2))
    stored = json.loads(json.dumps(before.stored()))
    (counts,) = stored["games"][MACHINE]["categories_dealt"]
    counts["nothing"] += counts.pop("flush")
    all_time = study.summed([Tally.read(stored), since])
    assert all_time.games[MACHINE].deals == 40_000
    assert codes(all_time) == set()

    all_time.games[MACHINE].categories_dealt[frozenset(DOUBLE_JOKER.categories)]["flush"] = 0
    assert codes(all_time) == {"uneven_categories"}
