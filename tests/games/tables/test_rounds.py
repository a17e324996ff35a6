import json
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.events import Actor
from accounts.models import Wallet
from games import play, services
from games.engine import CARIBBEAN_STUD, Wager, commit, hands
from games.engine.caribbean_stud import Action, showdown, strength
from games.engine.jackpot import Terms
from games.engine.shared_deal import hash_of
from games.jackpot import services as jackpot_services
from games.jackpot.models import MeterRow
from games.models import DealingKey, Game, Hand, PayTable
from games.tables import clock
from games.tables.models import Round, Table
from games.tables.services import house
from tests.support.expected import TABLE_ROUNDS
from tests.support.players import MACHINE, STUD, books
from tests.support.tables import Friends, time_runs_out
from tests.support.tournaments import Hosted

START = 1000_00


@pytest.fixture
def friends(db):
    return Friends(3)


def code_of(answer):
    return answer.status_code, answer.json().get("code")


def first_seat_ends_in(outcome):
    return lambda deal: showdown(strength(deal.hands[0]), strength(deal.dealer_cards)) == outcome


@pytest.mark.parametrize("row", TABLE_ROUNDS, ids=lambda row: row["commitment"][:6])
def test_the_engine_deals_and_pays_the_known_rounds(row):
    seed = bytes.fromhex(row["server_seed"])
    seats = {each["seat"]: (Wager(1_00), each["client_seed"]) for each in row["hands"][::-1]}
    seeds = ",".join(each["client_seed"] for each in row["hands"])
    assert commit(seed) == row["commitment"]
    for dealt, due in zip(hands.deal_a_round(seed, seats), row["hands"], strict=True):
        assert (dealt.seat, dealt.cards) == (due["seat"], due["cards"])
        assert dealt.dealer_cards == row["dealer_cards"][:2]
        assert hash_of(dealt.client_seed) == due["seed_hash"]
        table = CARIBBEAN_STUD.house_table
        ended = hands.settle(dealt._replace(table_seeds=seeds), seed, Action.BET, table)
        assert (ended.dealer_cards, ended.outcome) == (row["dealer_cards"], due["outcome_of_a_bet"])
        assert ended.payout_cents == 1_00 * due["antes_back"]


def test_money_moves_at_the_deal_at_each_bet_and_at_the_showdown(friends):
    first, second, third = friends
    friends.plant(first_seat_ends_in("dealer_does_not_qualify"))
    friends.antes()
    assert friends.round["stage"] == "seeds"
    assert [each.balance_cents for each in friends] == [START] * 3

    friends.deal()
    assert [each.balance_cents for each in friends] == [START - 5_00] * 3
    bet = friends.decide(first).json()
    assert (bet["state"], bet["payout_cents"], bet["table_round"]) == ("open", None, {"seat": 1})
    assert bet["balance_cents"] == first.balance_cents == START - 15_00
    assert friends.decide(second, "fold").json()["state"] == "open"

    last = friends.decide(third).json()
    assert last["table_round"] == {"seat": 3, "client_seeds": ["seed0", "seed1", "seed2"]}
    assert [each.balance_cents - START for each in friends] == [5_00, -5_00, 5_00]
    assert last["balance_cents"] == third.balance_cents
    table = friends.seen_by()
    assert [seat["net_cents"] for seat in table["seats"]] == [5_00, -5_00, 5_00]
    assert table["last_round"]["hands"][1]["cards"] == second.user.hands.get().cards.split()
    assert (table["round"]["number"], table["round"]["stage"]) == (2, "antes")
    assert table["round"]["commitment"] != table["last_round"]["commitment"]
    assert len({(hand.dealt_at, hand.ended_at) for hand in Hand.objects.all()}) == 1


def test_every_step_can_be_repeated_at_any_later_stage(friends):
    first, second, third = friends
    old = {"commitment": friends.row.commitment}

    def repeat(*steps):
        before = books()
        assert [step(first, **old).status_code for step in steps] == [200] * len(steps)
        assert books() == before

    friends.ante(first)
    repeat(friends.ante)
    friends.antes()
    friends.send_seed(first)
    repeat(friends.ante, friends.send_seed)
    hand, *_ = friends.deal()

    def bet(player, **_):
        return player.decide(hand)

    bet(first)
    repeat(friends.ante, friends.send_seed, bet)
    assert code_of(first.decide(hand, "fold")) == (409, "hand_settled")
    friends.decide(second), friends.decide(third)
    repeat(friends.ante, friends.send_seed, bet)
    assert code_of(first.decide(hand, "fold")) == (409, "hand_settled")
    assert code_of(friends.ante(first, ante_cents=6_00, **old)) == (409, "stale_commitment")


def test_an_ante_can_be_changed_or_taken_back_and_neither_restarts_the_clock(friends):
    first, second, _ = friends
    assert friends.round["closes_at"] is None
    friends.ante(first)
    closes_at, round_ = friends.row.closes_at, {"commitment": friends.row.commitment}
    assert 14 < friends.round["seconds_left"] <= 15
    assert friends.ante(first, ante_cents=7_00).json()["seats"][0]["ante_cents"] == 7_00
    assert friends.post(first, "antes/withdraw", round_).json()["seats"][0]["ante_cents"] is None
    friends.ante(second)
    assert friends.row.closes_at == closes_at
    time_runs_out()
    assert code_of(friends.post(second, "antes/withdraw", round_)) == (409, "stale_commitment")
    assert code_of(friends.ante(first)) == (409, "stale_commitment")
    assert code_of(friends.send_seed(first)) == (409, "stale_commitment")


def test_a_round_whose_antes_were_all_taken_back_waits_for_a_new_one(friends):
    before = friends.round
    friends.ante(friends.players[0])
    friends.post(friends.players[0], "antes/withdraw", {"commitment": before["commitment"]})
    time_runs_out()
    assert friends.round == before


def test_a_seed_is_refused_while_antes_are_open_and_if_it_is_not_the_one_hashed(friends):
    first = friends.players[0]
    friends.ante(first)
    assert code_of(friends.send_seed(first)) == (409, "antes_open")
    friends.antes()
    assert code_of(friends.send_seed(first, client_seed="other")) == (400, "invalid")


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"ante_cents": 101_00}, (400, "invalid")),
        ({"ante_cents": 1_50}, (400, "invalid")),
        ({"seed_hash": "abc"}, (400, "invalid")),
        ({"commitment": "0" * 64}, (409, "stale_commitment")),
        ({"pay_table_id": 10**6}, (409, "stale_pay_table")),
        ({"side_bet": True, "side_terms_version": 9}, (409, "stale_pay_table")),
        ({"ante_cents": 34_00}, (409, "insufficient_funds")),
    ],
)
def test_an_ante_is_refused_as_a_deal_would_be(friends, fields, refusal):
    friends.players[0].set_balance(100_00)
    assert code_of(friends.ante(friends.players[0], **fields)) == refusal
    assert friends.round["closes_at"] is None


WAYS_TO_BE_LEFT_OUT = {
    "insufficient_funds": lambda player: player.set_balance(14_99),
    "limit_reached": lambda player: player.limit(10_00),
    "hand_open": lambda player: player.bet(STUD),
    "suspended": lambda player: Wallet.objects.filter(pk=player.user.pk).update(is_suspended=True),
    "side_bet_closed": lambda player: jackpot_services.set_open(Actor(), False),
}


@pytest.mark.parametrize("why", [*WAYS_TO_BE_LEFT_OUT, "seed_missing"])
def test_a_seat_is_left_out_in_full_view_and_only_its_player_is_told_why(friends, why):
    first, second, third = friends
    friends.ante(first), friends.ante(second, side_bet=why == "side_bet_closed")
    friends.ante(third)
    if why != "seed_missing":
        friends.send_seed(second)
        WAYS_TO_BE_LEFT_OUT[why](second)
    held_cents = second.balance_cents
    friends.send_seed(first), friends.send_seed(third)
    if why == "seed_missing":
        time_runs_out()

    assert friends.round["left_out"] == [2]
    assert why not in json.dumps(friends.seen_by(first))
    assert friends.seen_by(second)["your_refusal"]["code"] == why
    assert (friends.hand_of(second), second.balance_cents) == (None, held_cents)
    friends.decide(first)
    assert friends.decide(third).json()["table_round"]["client_seeds"] == ["seed0", "seed2"]
    assert friends.seen_by()["last_round"]["left_out"] == [2]


def test_a_commitment_is_not_used_again_once_a_seed_was_sent_even_with_no_deal(friends):
    first = friends.players[0]
    commitment = friends.row.commitment
    friends.antes()
    friends.send_seed(first)
    first.set_balance(1_00)
    time_runs_out()
    assert (friends.round["stage"], friends.round["called_off"]["code"]) == (
        "antes",
        "all_left_out",
    )
    assert friends.row.commitment != commitment
    assert not Hand.objects.exists()


def publish_a_pay_table():
    live = Game.live_table(STUD)
    draft = PayTable(game=STUD, terms=live.terms | {"max_ante_cents": 50_00})
    services.publish_pay_table(Actor(), draft, live.pk)


NEW_TERMS = {
    "new_pay_table": publish_a_pay_table,
    "new_side_terms": lambda: jackpot_services.publish(Actor(), Terms(flush_cents=40_00), 0),
    "game_closed": lambda: services.set_game_open(Actor(), STUD, False),
}


@pytest.mark.parametrize("why", NEW_TERMS)
@pytest.mark.parametrize("is_announced", [True, False], ids=["at once", "at the deal"])
def test_new_terms_before_the_deal_cancel_the_antes_and_say_so(
    friends, django_capture_on_commit_callbacks, why, is_announced
):
    friends.antes()
    with django_capture_on_commit_callbacks(execute=is_announced):
        NEW_TERMS[why]()
    if not is_announced:
        for player in friends:
            friends.send_seed(player)
    table = friends.seen_by()
    assert table["round"]["called_off"]["code"] == table["your_refusal"]["code"] == why
    assert [seat["ante_cents"] for seat in table["seats"]] == [None] * 3
    assert not Hand.objects.exists()


def test_a_round_that_is_dealt_ends_under_its_own_terms(
    friends, django_capture_on_commit_callbacks
):
    dealt_under = friends.deal()[0]["pay_table"]["id"]
    with django_capture_on_commit_callbacks(execute=True):
        publish_a_pay_table()
        NEW_TERMS["game_closed"]()
    assert friends.round["pay_table_id"] == dealt_under
    time_runs_out()
    assert friends.seen_by()["last_round"]["pay_table"]["id"] == dealt_under
    assert code_of(friends.ante(friends.players[0])) == (403, "game_closed")


def test_when_time_runs_out_the_house_makes_the_best_play_that_each_balance_covers(friends):
    first, _, third = friends
    friends.plant(lambda deal: all(strength(cards).category == "pair" for cards in deal.hands))
    friends.deal()
    friends.decide(first, "fold")
    third.set_balance(9_99)
    assert code_of(friends.decide(third)) == (409, "insufficient_funds")
    assert clock.tick() > 1
    assert friends.round["undecided"] == [2, 3]
    time_runs_out()
    ended = Hand.objects.order_by("seat").values_list("decision", "finished_by_house")
    assert list(ended) == [("fold", False), ("bet", True), ("fold", True)]


def test_a_bet_that_was_accepted_stands_though_the_rest_of_the_balance_goes(friends):
    first = friends.players[0]
    friends.plant(first_seat_ends_in("dealer_does_not_qualify"))
    friends.deal()
    friends.decide(first)
    first.set_balance(0)
    time_runs_out()
    assert first.balance_cents == 20_00


def test_side_bets_are_settled_at_the_deal_in_seat_order(friends):
    friends.plant(lambda deal: strength(deal.hands[1]).category == "flush")
    dealt = friends.deal(side_bet=True)
    assert [hand["side_bet"]["meter_cents"] for hand in dealt] == [10_000_60, 10_001_20, 10_001_80]
    assert friends.players[1].balance_cents == START - 6_00 + 50_00
    assert [row.hand.seat for row in MeterRow.objects.order_by("number")] == [1, 2, 3]


def test_two_seats_may_send_the_same_seed(friends):
    friends.seed_of = lambda player: "same"
    ended = friends.play()
    assert len({card for hand in ended["hands"] for card in hand["cards"]}) == 15


def test_after_a_restart_the_time_starts_afresh(friends):
    friends.deal()
    Table.objects.update(closes_at=timezone.now() - timedelta(hours=1))
    friends.row.places.update(active_at=timezone.now() - timedelta(hours=1))
    house.start_the_time_afresh()
    clock.tick()
    assert 29 < friends.round["seconds_left"] <= 30
    assert len(friends.seen_by()["seats"]) == 3


def test_a_clock_that_is_set_back_holds_no_round_up(friends):
    friends.deal()
    Table.objects.update(closes_at=timezone.now() + timedelta(hours=1))
    clock.tick()
    assert 29 < friends.round["seconds_left"] <= 30


def test_a_tables_hand_is_the_players_one_open_hand_of_stud(friends):
    first = friends.players[0]
    hand, *_ = friends.deal()
    assert code_of(first.bet(STUD)) == (409, "hand_open")
    assert first.get(f"games/{STUD}/").json()["open_hand"] == hand
    assert first.client.get(f"/{STUD}/").url == f"/table/{friends.code}/"
    assert first.bet(MACHINE).status_code == 201


def test_a_tables_hand_never_ends_alone(friends, operator):
    first = friends.players[0]
    hand, *_ = friends.deal()
    with pytest.raises(play.AtASharedTable):
        services.finish_hand(Hand.objects.get(pk=hand["id"]))
    with pytest.raises(Hand.DoesNotExist):
        play.void(first.user.pk, hand["id"])
    assert "The round was ended" in operator.look_after(first, "finish", hand=hand["id"])
    assert [each.state for each in Hand.objects.all()] == ["settled"] * 3
    assert "already ended" in operator.look_after(first, "finish", hand=hand["id"])


def test_a_tables_hand_counts_in_no_tournament(friends, operator):
    first = friends.players[0]
    hosted = Hosted(operator, game=STUD, unit="5")
    hosted.enter(first)
    hosted.do("start")
    alone = first.decide(first.bet(STUD).json()).json()
    assert alone["counts_in"] == [hosted.code]
    assert friends.play()["your_hand"]["counts_in"] == []
    assert [hand["counts_in"] for hand in first.get("hands/").json()["results"]] == [
        [],
        [hosted.code],
    ]


@pytest.mark.parametrize("old_key_is_kept", [True, False])
def test_a_change_of_key_ends_a_round_in_play_and_calls_off_any_other(
    friends, settings, old_key_is_kept
):
    waiting = Friends(2, "other")
    waiting.ante(waiting.players[0])
    friends.deal()
    friends.decide(friends.players[0])
    old_key, settings.CASINO_DEALING_KEY = settings.CASINO_DEALING_KEY, "ab" * 32
    done = services.reissue_seeds(Actor(), "rekeyed", old_key_is_kept and old_key, "ab" * 32)

    assert done[:2] == ((3, 0) if old_key_is_kept else (0, 3))
    assert Round.objects.get().state == ("settled" if old_key_is_kept else "void")
    if not old_key_is_kept:
        assert [each.balance_cents for each in friends] == [START] * 3
    assert waiting.seen_by()["your_refusal"]["code"] == "reissued"
    assert friends.play()["state"] == waiting.play()["state"] == "settled"


def test_the_database_keeps_a_round_and_its_seats_as_they_are(friends):
    friends.play()
    copy = Hand.objects.first()
    copy.pk = uuid4()
    for forbidden in (
        lambda: Round.objects.update(dealer_cards=""),
        lambda: Round.objects.all()._raw_delete("default"),
        lambda: Hand.objects.filter(seat=1).update(seat=4),
        lambda: Hand.objects.update(table_seeds="other"),
        lambda: copy.save(force_insert=True),
        lambda: friends.row.places.filter(seat=1).update(seat=2),
        lambda: friends.row.places.filter(seat=1).update(seat=7),
    ):
        with pytest.raises(IntegrityError), transaction.atomic():
            forbidden()


def test_no_round_is_dealt_while_a_restore_is_unfinished(friends):
    friends.antes()
    DealingKey.objects.update(is_exposed=True)
    assert [friends.send_seed(player).status_code for player in friends][-1] == 503
    assert not Hand.objects.exists()
