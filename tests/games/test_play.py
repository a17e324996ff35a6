"""Bets and decisions, through the API."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Transfer
from games.engine import DOUBLE_JOKER
from games.engine.draw_poker import COIN_CENTS
from games.models import Game, Hand, PayTable, Seat
from tests.support.expected import PLANTED, PRIZES
from tests.support.players import MACHINE, STUD, Player, books, seed_of


def refusal(answer):
    return answer.status_code, answer.json()["code"]


@pytest.mark.parametrize("row", PRIZES)
@pytest.mark.one_database
def test_every_cell_of_the_pay_table_is_paid_at_every_coin_value(db, row):
    for coins in range(1, 6):
        for coin_cents in COIN_CENTS:
            # A commitment is played once, so each cell is played in a savepoint of its own.
            savepoint = connection.savepoint()
            player = Player()
            hand = player.play(row, coins=coins, coin_cents=coin_cents)
            payout_cents = PRIZES[row][coins - 1] * coin_cents
            assert (hand["category"], hand["payout_cents"]) == (row, payout_cents)
            balance_cents = 1000_00 - coins * coin_cents + payout_cents
            assert hand["balance_cents"] == player.balance_cents == balance_cents
            connection.savepoint_rollback(savepoint)


def test_a_hand_of_double_joker_from_deal_to_draw(player):
    known = PLANTED["three_of_a_kind"]
    dealt = player.deal("three_of_a_kind")
    assert dealt["cards"] == dealt["dealt"] == ["X1", "Qh", "Js", "2d", "2s"]
    assert (dealt["state"], dealt["stake_cents"], dealt["balance_cents"]) == ("open", 125, 998_75)
    assert [dealt[key] for key in ("server_seed", "hold", "payout_cents", "ended_at")] == [None] * 4
    assert dealt["pay_table"]["prizes"] | {"nothing": [0] * 5} == PRIZES

    drawn = player.decide(dealt, hold=[4, 0, 3]).json()
    assert (drawn["hold"], drawn["cards"]) == ([0, 3, 4], ["X1", "3d", "5c", "2d", "2s"])
    assert (drawn["state"], drawn["server_seed"]) == ("settled", known["server_seed"])
    assert drawn["next_commitment"] == dealt["next_commitment"] != known["commitment"]


@pytest.mark.parametrize(
    ("outcome", "transfers"),
    [
        ("dealer_does_not_qualify", [-500, -1000, 2000]),
        ("dealer_wins", [-500, -1000]),
        ("push", [-500, -1000, 1500]),
        ("player_wins", [-500, -1000, 3000]),
    ],
)
def test_each_ending_of_a_stud_bet(player, outcome, transfers):
    hand = player.play(outcome)
    assert (hand["outcome"], hand["stake_cents"]) == (outcome, 1500)
    assert hand["cards"] + hand["dealer_cards"] == PLANTED[outcome]["top_ten"].split()
    made = Transfer.objects.filter(key__contains=hand["id"]).order_by("id")
    assert [transfer.amount_cents for transfer in made] == transfers
    assert player.balance_cents == 1000_00 + sum(transfers)


def test_a_fold_loses_the_ante(player):
    hand = player.decide(player.deal("player_wins"), "fold").json()
    assert (hand["outcome"], hand["payout_cents"], hand["balance_cents"]) == ("folded", 0, 995_00)


def test_an_ante_needs_three_antes_in_the_wallet(player):
    player.set_balance(14_99)
    assert refusal(player.bet(STUD)) == (409, "insufficient_funds")
    player.set_balance(15_00)
    assert player.bet(STUD).status_code == 201


def test_a_bet_whose_money_is_gone_leaves_the_hand_open(player):
    hand = player.deal("player_wins")
    player.set_balance(9_99)
    before = books()
    assert refusal(player.decide(hand, "bet")) == (409, "insufficient_funds")
    assert books() == before
    assert player.decide(hand, "fold").status_code == 200


def test_the_seat_remembers_the_open_hand_and_the_last_bet(player):
    seat = player.get(f"games/{MACHINE}/").json()
    assert [seat[key] for key in ("open_hand", "last_bet", "reissued_at")] == [None] * 3
    hand = player.bet(coins=3, coin_cents=100).json()
    seat = player.get(f"games/{MACHINE}/").json()
    assert seat["open_hand"].items() <= hand.items()
    assert seat["last_bet"] == {"coin_cents": 100, "coins": 3, "lines": 1}
    assert (seat["commitment"], seat["balance_cents"]) == (hand["next_commitment"], 997_00)


def test_one_hand_at_a_time_in_each_game(player):
    hand = player.bet().json()
    again = player.bet()
    assert (*refusal(again), again.json()["hand_id"]) == (409, "hand_open", hand["id"])
    assert player.bet(STUD).status_code == 201


def test_the_same_bet_again_is_that_hand_as_it_stands_even_with_no_money_left(player):
    bet = player.a_bet()
    hand = player.post(f"games/{MACHINE}/hands/", bet).json()
    player.decide(hand)
    player.set_balance(0)
    before = books()
    again = player.post(f"games/{MACHINE}/hands/", bet)
    assert (again.status_code, again.json()["id"]) == (200, hand["id"])
    assert again.json()["state"] == "settled"
    assert books() == before


@pytest.mark.parametrize(
    "change",
    [{"coins": 4}, {"client_seed": "Seed"}, {"pay_table_id": 0}, {"commitment": "0" * 64}],
    ids=str,
)
def test_any_other_bet_on_a_used_or_unknown_commitment_is_stale(player, change):
    bet = player.a_bet()
    hand = player.post(f"games/{MACHINE}/hands/", bet).json()
    other = player.post(f"games/{MACHINE}/hands/", bet | change)
    assert refusal(other) == (409, "stale_commitment")
    assert other.json()["commitment"] == hand["next_commitment"]


def test_another_players_bet_is_stale_and_names_a_commitment_that_works(player):
    bet = player.a_bet()
    player.post(f"games/{MACHINE}/hands/", bet)
    stranger = Player("stranger")
    answer = stranger.post(f"games/{MACHINE}/hands/", bet)
    assert refusal(answer) == (409, "stale_commitment")
    bet["commitment"] = answer.json()["commitment"]
    assert stranger.post(f"games/{MACHINE}/hands/", bet).status_code == 201


def test_a_decision_can_be_repeated_but_not_changed(player):
    hand = player.deal("flush")
    first = player.decide(hand, hold=[0, 1, 2, 3, 4]).json()
    before = books()
    assert player.decide(hand, hold=[4, 3, 2, 1, 0]).json() == first
    assert refusal(player.decide(hand, hold=[0])) == (409, "hand_settled")
    assert books() == before


def publish_doubled_prizes():
    terms = {
        "prizes": {row: [2 * n for n in PRIZES[row]] for row in DOUBLE_JOKER.house_table.prizes}
    }
    pay_table = PayTable.objects.create(game=MACHINE, terms=terms)
    Game.objects.filter(slug=MACHINE).update(pay_table=pay_table)


def test_a_hand_is_settled_under_the_table_it_was_dealt_with(player):
    hand = player.deal("flush")
    publish_doubled_prizes()
    assert player.decide(hand).json()["payout_cents"] == 20 * 25
    assert player.play("straight")["payout_cents"] == 30 * 25


def test_a_bet_on_a_table_no_longer_in_force_is_refused(player):
    seen = player.get(f"games/{MACHINE}/").json()["pay_table"]["id"]
    publish_doubled_prizes()
    assert refusal(player.bet(pay_table_id=seen)) == (409, "stale_pay_table")


def test_with_another_dealing_key_the_site_refuses_and_says_why(player, settings):
    hand, bet, newcomer = player.deal("push"), player.a_bet(), Player("newcomer")
    settings.CASINO_DEALING_KEY = "ab" * 32
    before = books()
    for answer in (
        player.post(f"games/{MACHINE}/hands/", bet),
        player.decide(hand),
        newcomer.get(f"games/{MACHINE}/"),
    ):
        assert refusal(answer) == (503, "unavailable")
        assert "dealing key" in answer.json()["detail"]
    assert books() == before


def test_a_failure_half_way_leaves_nothing_half_done(player, monkeypatch):
    bet = player.a_bet()
    before = books()
    monkeypatch.setattr("games.seeds.new_commitment", lambda: 1 / 0)  # after the stake is taken
    with pytest.raises(ZeroDivisionError):
        player.post(f"games/{MACHINE}/hands/", bet)
    assert books() == before


def test_the_database_holds_no_card_or_seed_still_to_come(player):
    player.deal("player_wins")
    stored = str(books())
    hidden = PLANTED["player_wins"]["top_ten"].split()[6:]
    assert Hand.objects.get().dealer_cards == "Ah"
    assert " ".join(hidden) not in stored
    assert PLANTED["player_wins"]["server_seed"] not in stored
    assert seed_of(bytes(Seat.objects.get().salt)).hex() not in stored


@pytest.mark.parametrize("known", ["flush", "player_wins"])
def test_a_deal_and_a_decision_take_about_ten_statements(player, known):
    game = PLANTED[known]["game"]
    player.plant(game, bytes.fromhex(PLANTED[known]["salt"]))
    bet = player.a_bet(game, client_seed=PLANTED[known]["client_seed"])

    def statements(request):
        with CaptureQueriesContext(connection) as queries:
            answer = request().json()
        return answer, sum("SAVEPOINT" not in query["sql"] for query in queries)

    hand, dealing = statements(lambda: player.post(f"games/{game}/hands/", bet))
    _, deciding = statements(lambda: player.decide(hand))
    assert max(dealing, deciding) <= 10


def test_a_hand_does_not_read_through_the_players_history(player):
    def rows_touched():
        """SQLite counts the steps of its statements. PostgreSQL plans by its statistics instead."""
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        player.play(next(known))
        connection.connection.set_progress_handler(None, 1)
        return len(steps)

    known = iter(["flush", "straight", "full_house"])
    if connection.vendor == "sqlite":
        _, early = rows_touched(), rows_touched()
        for _ in range(30):
            player.decide(player.bet().json())
        assert rows_touched() < early + 30
