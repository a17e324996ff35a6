"""Statistics tells a slip from a hand that was played as a strategy card says."""

import random

import pytest

from games.coach import grading, mistake_kinds, strategy_cards
from games.coach.card_verdicts import Cause, Verdict, verdicts
from games.engine import GAMES
from games.lazy_solver import advise, strategist_for
from tests.support.players import find_salt
from tests.support.strategy_cards import make_cards

GAME = "jacks-or-better"
RULES = GAMES[GAME]
TABLE = RULES.house_table

pytestmark = pytest.mark.slow


@pytest.fixture
def cards(db):
    make_cards(GAME)
    return strategy_cards.ready(strategy_cards.key_of(GAME, TABLE, 5))


def said(card, hand):
    return strategist_for(GAME).follow(card, hand)[1]


def worths(hand):
    return {choice.decision: choice.ev for choice in advise(GAME, hand, TABLE, 5).choices}


def errs(card, hand):
    worth = worths(hand)
    return worth[said(card, hand)] < max(worth.values())


def a_hand(is_wanted):
    chance = random.Random(1)
    return next(filter(is_wanted, (tuple(chance.sample(RULES.deck, 5)) for _ in range(50_000))))


def play(player, is_wanted, decide, coins=5):
    unused = 10**6 * player.user.hands.count()
    salt = find_salt(GAME, "seed", lambda top: is_wanted(tuple(top[:5])), unused)
    player.plant(GAME, salt)
    hand = player.bet(GAME, coins=coins).json()
    dealt = player.user.hands.get(pk=hand["id"]).visible_cards
    player.decide(hand, hold=sorted(decide(dealt).places))


def worst(hand):
    return [*worths(hand)][-1]


def test_statistics_tells_the_short_cards_mistake_from_a_slip(player, cards):
    short = cards["short"]
    play(player, lambda hand: errs(short, hand), lambda hand: said(short, hand))
    play(player, lambda hand: RULES.category(hand) == "three_of_a_kind", worst)
    page = player.client.get("/statistics/")
    assert page.context["overall"].mistakes == 2
    shares = [(share.cause, share.times) for share in page.context["causes"]]
    assert shares == [(Cause.SLIP, 1), (Cause.SHORT_CARD, 1)]
    assert [kind.times_by_the_short_card for kind in page.context["kinds"]] == [0, 1]
    latest = mistake_kinds.latest_decisions(
        player.user.pk, grading.unsaved_grades(player.user.pk)[0]
    )
    assert mistake_kinds.times_by_a_card(latest, mistake_kinds.review(latest)) == 1
    to_work_on, costliest = page.text.split("What to work on")[1].split("Your costliest mistakes")
    assert to_work_on.count("Played as the short card says") == 1
    assert costliest.index("A slip") < costliest.index("Played as the short card says")

    # One coin has a smaller royal, and so cards of its own. Nothing is said until they are made.
    play(player, lambda hand: True, worst, coins=1)
    page = player.client.get("/statistics/")
    assert (page.text.count("A slip<"), page.context["causes"][-1][:2]) == (1, (Cause.UNKNOWN, 1))
    assert "No card is ready" in page.text
    grading.TO_GRADE.catch_up()
    strategy_cards.make_next()
    assert "No card is ready" not in player.client.get("/statistics/").text


def test_the_full_cards_exception_and_a_play_of_the_same_worth_are_no_slips(cards):
    short, full = cards["short"], cards["full"]

    def only_the_full_card_errs_so(hand):
        worth = worths(hand)
        return errs(full, hand) and worth[said(full, hand)] != worth[said(short, hand)]

    def twins_of_the_short_cards_play(hand):
        worth, usual = worths(hand), said(short, hand)
        return [each for each in worth if each != usual and worth[each] == worth[usual]]

    hands = a_hand(only_the_full_card_errs_so), a_hand(twins_of_the_short_cards_play)
    played = said(full, hands[0]), twins_of_the_short_cards_play(hands[1])[0]
    assert verdicts(GAME, hands, played, TABLE, 5) == [
        Verdict(Cause.FULL_CARD),
        Verdict(Cause.SHORT_CARD, is_another_play=True),
    ]
