import hmac
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import GAMES, commit, derive_server_seed, write_cards
from games.engine.shuffles import CLIENT_SEED_PATTERN, version_1
from tests.support.expected import DEALS, PLANTED


@pytest.mark.parametrize("row", DEALS, ids=lambda row: f"{row['game']}:{row['client_seed'][:8]}")
def test_known_seeds_deal_known_cards(row):
    seed = bytes.fromhex(row["server_seed"])
    assert commit(seed) == row["commitment"]
    assert (
        write_cards(GAMES[row["game"]].shuffle(seed, row["client_seed"], version=1))
        == row["top_ten"]
    )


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
    assert len(set(rules.shuffle(server_seed, client_seed, version=1)) & set(rules.deck)) == 10


def test_a_shuffle_that_runs_out_of_bytes_goes_on_with_the_next_block():
    """No real deck skips enough bytes to show this, so this one has nearly half skipped."""

    def dealt_and_bytes_read(client_seed):
        messages = (f"v1:game:{client_seed}:{block}".encode() for block in range(3))
        stream = [byte for each in messages for byte in hmac.digest(b"seed", each, "sha256")]
        deck, unread = list(range(138)), iter(stream)
        for place in range(10):
            left = len(deck) - place
            other = place + next(byte for byte in unread if byte < left)
            deck[place], deck[other] = deck[other], deck[place]
        return tuple(deck[:10]), len(stream) - len([*unread])

    client_seed = next(str(n) for n in count() if dealt_and_bytes_read(n)[1] > 32)
    dealt = version_1.shuffle(range(138), "game", b"seed", client_seed)
    assert dealt == dealt_and_bytes_read(client_seed)[0]
