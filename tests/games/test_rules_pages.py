import hashlib
import hmac

import pytest

from games import guides
from games.engine import GAMES, Wager, read_cards


@pytest.mark.parametrize("rules", GAMES.values())
def test_each_paying_hand_is_described_with_cards_that_make_it(db, client, rules):
    page = client.get(f"/{rules.slug}/rules/").text
    for row, example in guides.hand_guide(rules):
        assert rules.deal(read_cards(example.cards), Wager(100)).category == row
        assert f"{row.label}.</strong> {example.meaning}" in page


def test_bonus_deuces_has_words_and_cards_of_its_own():
    rules = GAMES["bonus-deuces"]
    words = guides.MachineWords(rules, rules.house_table)
    assert (words.twist, words.slogan) == ("wild twos and bonuses", "Wild twos, and bonus hands")
    assert rules.category(read_cards(words.showcase_cards)) == "four_deuces_with_ace"
    meaning = dict(guides.hand_guide(rules))["four_deuces_with_ace"].meaning
    assert meaning == "Four wild cards, with one ace."


def test_the_worked_example_follows_the_recipe_as_its_page_words_it(client, db):
    shown = client.get("/fairness/").context
    seed = bytes.fromhex(shown["server_seed"])
    assert shown["commitment"] == hashlib.sha256(seed).hexdigest()
    assert shown["stream"] == hmac.new(seed, b"v1:double-joker:lucky7:0", "sha256").hexdigest()
    deck = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"] + ["X1", "X2"]
    for step in shown["steps"]:
        deck[step.place], deck[step.other] = deck[step.other], deck[step.place]
        assert deck[step.place] == step.card
    assert f"{shown['dealt']} {shown['replacements']}".split() == deck[:10]
