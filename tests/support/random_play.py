"""Hands of every game at random, with many lines and more side prizes than luck would give."""

from games.engine import GAMES
from games.engine.caribbean_stud import strength
from tests.support.players import STUD, find_salt

MACHINES = [slug for slug in GAMES if slug != STUD]


def category_of(cards):
    return strength(cards).category


def play_a_hand(player, random):
    if random.random() < 0.4:
        player.plant(game := random.choice(MACHINES), random.randbytes(32))
        bet = {"lines": random.choice([1, 3, 10]), "coin_cents": random.choice([25, 100])}
        hold = random.sample(range(5), random.randrange(6))
        return player.decide(player.bet(game, **bet).json(), hold=hold)
    bet = {"ante_cents": random.choice([1_00, 5_00, 100_00]), "side_bet": random.random() < 0.7}
    wanted = random.choice(["flush", "full_house", "four_of_a_kind", "pair", "high_card", "pair"])
    start = random.getrandbits(64)
    player.plant(STUD, find_salt(STUD, "seed", lambda top: category_of(top[:5]) == wanted, start))
    hand = player.bet(STUD, **bet).json()
    return player.decide(hand, random.choice(["bet", "fold"]))
