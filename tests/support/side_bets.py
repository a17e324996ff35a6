"""Known hands of Caribbean Stud for the side bet, found by trying salts in turn."""

from tests.support.players import STUD

CLIENT_SEED = "0" * 32
SALTS = {
    "royal_flush": (365263, 1102904),
    "straight_flush": (58639, 90930),
    "four_of_a_kind": (2077,),
    "full_house": (112,),
    "flush": (1145, 1291),
    "straight": (187,),
    "pair": (1, 2),
}


def plant(player, category, which=0):
    player.plant(STUD, SALTS[category][which].to_bytes(32))


def a_side_bet(player, category, which=0, **fields):
    plant(player, category, which)
    return player.a_bet(STUD, **{"client_seed": CLIENT_SEED, "side_bet": True} | fields)


def side_bet(player, category, which=0, **fields):
    return player.post(f"games/{STUD}/hands/", a_side_bet(player, category, which, **fields)).json()


def meter_cents(player):
    return player.get(f"games/{STUD}/jackpot/").json()["meter_cents"]
