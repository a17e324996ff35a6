import pytest

from games.engine import GAMES, Wager, read_cards
from games.web import hand_guide


@pytest.mark.parametrize("rules", GAMES.values())
def test_each_paying_hand_is_described_with_cards_that_make_it(db, client, rules):
    page = client.get(f"/{rules.slug}/rules/").text
    for row, example in hand_guide.for_rows(rules.paid_rows):
        assert rules.deal(read_cards(example.cards), Wager(100)).category == row
        assert f"{row.label}.</strong> {example.meaning}" in page
