"""The money that an open hand of Stud still needs, and the other games that could spend it."""

from tests.support.players import MACHINE, STUD, books


def test_a_bet_that_asks_to_spare_an_open_hand_is_refused_if_it_would_not(player):
    player.deal("push")
    player.set_balance(11_24)
    assert player.get(f"games/{MACHINE}/").json()["open_games"] == [STUD]
    before = books()
    refusal = player.bet(spare_open_hands=True).json()
    assert (refusal["code"], refusal["open_game"]) == ("insufficient_funds", STUD)
    assert "needs $10.00 for its bet, and this one would leave you $9.99" in refusal["detail"]
    assert books() == before
    assert player.bet(spare_open_hands=True, coins=4).status_code == 201


def test_the_rules_still_let_that_money_be_spent_and_the_lobby_shows_the_way_on(player):
    player.deal("push")
    player.set_balance(10_00)
    assert "for its bet" not in player.client.get("/").text
    player.decide(player.deal("nothing"))
    lobby = player.client.get("/").text
    assert ("$10.00 for its bet" in lobby, "have $8.75" in lobby) == (True, True)
    assert player.bet(spare_open_hands=True).status_code == 201  # it may win the rest back
