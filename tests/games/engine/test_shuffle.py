import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import GAMES, commit, derive_server_seed, write_cards
from games.engine.shuffles import CLIENT_SEED_PATTERN
from tests.support.expected import DEALS, PLANTED


@pytest.mark.parametrize("row", DEALS, ids=lambda row: f"{row['game']}:{row['client_seed'][:8]}")
def test_known_seeds_deal_known_cards(row):
    seed = bytes.fromhex(row["server_seed"])
    assert commit(seed) == row["commitment"]
    assert write_cards(GAMES[row["game"]].shuffle(seed, row["client_seed"])) == row["top_ten"]


@pytest.mark.parametrize("row", PLANTED.values(), ids=list(PLANTED))
def test_the_server_seed_comes_from_the_key_and_the_salt(row):
    seed = derive_server_seed(bytes.fromhex(row["dealing_key"]), bytes.fromhex(row["salt"]))
    assert seed.hex() == row["server_seed"]


@given(
    st.sampled_from(list(GAMES.values())),
    st.binary(min_size=32, max_size=32),
    st.from_regex(CLIENT_SEED_PATTERN, fullmatch=True),
)
def test_any_seeds_deal_ten_different_cards_of_the_deck(rules, server_seed, client_seed):
    assert len(set(rules.shuffle(server_seed, client_seed)) & set(rules.deck)) == 10
