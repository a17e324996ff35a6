import random
from collections import Counter

import pytest

from games.coach import practice
from games.coach.rivals import contest_in
from games.engine import GAMES, read_cards
from games.engine.catalogue import NAMED_TABLES
from games.lazy_solver import advise, strategist_for
from tests.support.players import STUD

JACKS = "jacks-or-better"


@pytest.fixture(autouse=True)
def _seeded():
    random.seed(1)


def column(game):
    return GAMES[game].house_table, GAMES[game].columns[-1]


def two_best(game, cards):
    best, *others = advise(game, cards, *column(game)).choices
    choices = best, next(each for each in others if each.ev < best.ev)
    plays = (strategist_for(game).classify(cards, each.decision) for each in choices)
    return tuple(play.code(GAMES[game]) for play in plays)


def drill(game, topic):
    return [two_best(game, practice.hand_about(game, topic, *column(game))) for _ in range(30)]


@pytest.mark.parametrize(
    ("game", "cards", "rival"),
    [
        (JACKS, "2s As 6s 2d Ts", "a-low-pair"),
        (JACKS, "5c Tc Jc Kc 2h", "four-to-a-flush"),
        (JACKS, "8s 9d 6h 2c Tc", "four-to-an-inside-straight"),
        ("double-double-bonus", "As Ah Ad 3c 9s", "three-of-a-kind-with-a-kicker"),
        ("double-double-bonus", "7s 7h 7d 3c 9s", None),
        (JACKS, "As Ah Ad 3c 9s", None),
        (JACKS, "Js Jh 8d 5c 2s", None),
        (JACKS, "Ks Qh 8d 5c 2s", None),
        (JACKS, "9s 9h 9d 9c 2s", None),
    ],
)
def test_a_rival_is_another_play_or_a_kicker_that_can_pay(game, cards, rival):
    contest = contest_in(game, read_cards(cards), *column(game))
    is_direct = contest and contest.is_runner_up
    assert (contest.rival.code(GAMES[game]) if is_direct else None) == rival


def test_hard_hands_are_choices_between_real_plays_of_many_kinds():
    kinds = Counter(two_best(JACKS, practice.hard_hand(JACKS, *column(JACKS))) for _ in range(100))
    for best, runner_up in kinds:
        assert best != runner_up
        assert not any(junk in runner_up for junk in ("kicker", "unmatched", "low-card"))
    assert ("four-to-a-flush", "a-low-pair") in kinds
    assert len(kinds) >= 15
    assert max(kinds.values()) <= 25


@pytest.mark.parametrize("play", strategist_for(STUD).plays(), ids=lambda play: play.kind.value)
def test_each_stud_drill_has_bets_and_folds_and_its_title_favours_neither(play):
    topic = practice.topic_of(STUD, play)
    answers = Counter(best.split("-")[0] for best, _ in drill(STUD, topic))
    assert min(answers["betting"], answers["folding"]) >= 8
    assert practice.topic_title(STUD, topic).endswith(": bet or fold?")


@pytest.mark.parametrize("topic", ["betting-with-ace-king", "folding-ace-king"])
def test_the_ace_king_drill_deals_only_ace_king(topic):
    assert {best for best, _ in drill(STUD, topic)} == {"betting-with-ace-king", "folding-ace-king"}


@pytest.mark.parametrize("topic", ["a-low-pair", "a-flush", "drawing-five-new-cards"])
def test_a_drill_on_one_play_has_some_hands_in_which_it_only_tempts(topic):
    hands = drill(JACKS, topic)
    assert all(topic in both for both in hands)
    assert 15 <= sum(best == topic for best, _ in hands) <= 27


def test_a_drill_on_two_plays_sets_them_against_each_other():
    plays = "a-low-pair", "four-to-an-open-straight"
    assert {*drill(JACKS, ".".join(plays))} == {plays, plays[::-1]}


def test_a_kicker_that_is_the_best_play_is_drilled_against_the_hold_without_it():
    rules, table = next(each for name, each in NAMED_TABLES.items() if "Triple Double" in name)
    contest = contest_in(rules.slug, read_cards("As Ah Ad 3c 9s"), table, 5)
    assert (contest.best.kickers, contest.rival.kickers) == (1, 0)
    assert contest.is_runner_up
    assert contest.is_close


@pytest.mark.parametrize("prize", [0, 7])
@pytest.mark.parametrize("game", [JACKS, "deuces-wild"])
def test_a_table_that_pays_every_row_alike_still_has_a_hand_for_each_topic(game, prize):
    rules = GAMES[game]
    table = rules.house_table
    for row in rules.paid_rows:
        table = table.with_five_coin_prize(row, prize)
    topics = [practice.topic_of(game, play) for play in strategist_for(game).plays()]
    for topic in [practice.HARD, *topics[::4], f"{topics[0]}.{topics[-1]}"]:
        assert len({*practice.hand_about(game, topic, table, 5)} & {*rules.deck}) == 5
