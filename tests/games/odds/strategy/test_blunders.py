"""A card is good on every hand, and not only on average."""

from fractions import Fraction

import pytest

from games.engine import GAMES, read_cards
from games.engine.catalogue import NAMED_TABLES
from games.odds.strategy import card_making
from games.odds.strategy.catalogue import STRATEGISTS
from tests.games.odds.strategy.made_cards import cards_of, reader_of
from tests.support.players import MACHINE

pytestmark = pytest.mark.slow

DEUCES = GAMES["deuces-wild"]


def held(game, card, dealt):
    """Give the cards that are held, which must be the same by the code and by the words."""
    cards = read_cards(dealt)
    number, hold = STRATEGISTS[game].follow(card, cards)
    assert reader_of(game, card).follow(cards) == (number, sorted(hold.places))
    return " ".join(cards[at] for at in sorted(hold.places))


def assert_no_blunders(cards):
    assert cards["full"].worst.cost <= Fraction(15, 100)
    assert cards["short"].worst.cost <= Fraction(1, 2)


def test_double_bonus_breaks_aces_full_and_gives_up_no_more_for_it():
    rules, table = NAMED_TABLES["9/7 Double Bonus"]
    cards = cards_of(rules.slug, table)
    assert_no_blunders(cards)
    for card in cards.values():
        assert held(rules.slug, card, "As Ah Ac 9s 9h") == "As Ah Ac"
        assert held(rules.slug, card, "Ks Kh Kc 9s 9h") == "Ks Kh Kc 9s 9h"
    # Chosen by its average alone, a short card of 18 steps gives up 0.1512 points.
    assert 100 * (cards["short"].best_net - cards["short"].net) <= 0.1512
    assert len(cards["short"].steps) <= 20


def test_triple_double_bonus_keeps_a_kicker_beside_three_aces():
    rules, table = NAMED_TABLES["9/6 Triple Double Bonus"]
    cards = cards_of(rules.slug, table)
    assert_no_blunders(cards)
    for card in cards.values():
        assert held(rules.slug, card, "As Ah Ac 4s 9h") == "As Ah Ac 4s"
        assert held(rules.slug, card, "As Ah Ac 5s 9h") == "As Ah Ac"


@pytest.mark.parametrize(
    ("size", "dealt", "kept"),
    [
        ("full", "5c 7c Tc X1 X2", "5c 7c X1 X2"),
        ("full", "Ac 4c 6c X1 X2", "4c 6c X1 X2"),
        ("short", "4c 8c Tc Jc Qc", "4c 8c Tc Jc Qc"),
    ],
)
def test_double_joker_keeps_the_better_draw_and_a_made_flush(size, dealt, kept):
    assert held(MACHINE, cards_of(MACHINE)[size], dealt) == kept


def test_a_high_progressive_royal_is_worth_throwing_away_a_deuce():
    table = DEUCES.house_table.with_five_coin_prize(DEUCES.paid_rows[0], 20_000)
    cards = cards_of(DEUCES.slug, table)
    assert_no_blunders(cards)
    for card in cards.values():
        assert held(DEUCES.slug, card, "Ts Js Qs Ks 2c") == "Ts Js Qs Ks"


def test_a_table_beyond_the_steps_gets_a_card_that_owns_up_to_its_worst_hand():
    only_a_royal = DEUCES.house_table
    for row in DEUCES.paid_rows:
        only_a_royal = DEUCES.with_prize(only_a_royal, row, 20_000 * (row == DEUCES.paid_rows[0]))
    worst = cards_of(DEUCES.slug, only_a_royal)["full"].worst
    # No step throws away two deuces, and just one of the 1,081 draws would fill the royal.
    assert worst.cost == Fraction(20_000, 1081)


def test_a_search_that_would_be_too_large_goes_on_with_fewer_steps(monkeypatch):
    usual = cards_of(DEUCES.slug)["full"]
    monkeypatch.setattr(card_making, "MOST_CHOICES", 500_000)
    card = STRATEGISTS[DEUCES.slug].make_cards(DEUCES.house_table, 5)["full"]
    assert usual.net - Fraction(1, 1000) < card.net < usual.net
