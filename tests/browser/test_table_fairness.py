"""The browser's own check of each round, and its alarm for a server that cheats."""

import json

import pytest
from playwright.sync_api import Error, expect

from games import seeds
from games.engine import CARIBBEAN_STUD
from games.engine.caribbean_stud import Action
from games.engine.rules import Wager
from games.engine.shared_deal import deal_to_all, hash_of
from games.tables.services import stages
from tests.browser.tables import AtATable
from tests.support.expected import TABLE_ROUNDS
from tests.support.players import Player
from tests.support.tables import Friends, time_runs_out

pytestmark = pytest.mark.slow

DEAL_AGAIN = """async ([rounds, payTable]) => {
  const { commit, hashOf } = await import("/static/js/checker/hashes.js");
  const { dealToAll } = await import("/static/js/checker/shared-deal.js");
  const { SHUFFLES } = await import("/static/js/checker/shuffles.js");
  const { caribbeanStud: stud } = await import("/static/js/checker/caribbean-stud.js");
  return Promise.all(rounds.map(async ({ server_seed, hands: seats }) => {
    const seeds = seats.map((each) => each.client_seed);
    const { dealer, hands } = await dealToAll(SHUFFLES[1], stud, server_seed, seeds);
    const played = seats.map(async ({ seat, client_seed }, at) => {
      const { result } = stud.settle([...hands[at], ...dealer], { ante_cents: 1 }, "bet", payTable);
      const ending = { outcome_of_a_bet: result.outcome, antes_back: result.payout_cents };
      const seed_hash = await hashOf(client_seed);
      return { seat, client_seed, seed_hash, cards: hands[at].join(" "), ...ending };
    });
    const [commitment, dealer_cards] = [await commit(server_seed), dealer.join(" ")];
    return { server_seed, commitment, dealer_cards, hands: await Promise.all(played) };
  }));
}"""


def test_the_checker_reproduces_the_known_rounds(open_page):
    page = open_page()
    page.goto("/fairness/")
    pay_table = CARIBBEAN_STUD.write_table(CARIBBEAN_STUD.house_table)
    assert page.evaluate(DEAL_AGAIN, [TABLE_ROUNDS, pay_table]) == TABLE_ROUNDS


def deal_again(ended):
    """Make a forged round agree with itself, as a careful cheat would."""
    hands = ended["hands"]
    seeds = [hand["client_seed"] for hand in hands]
    dealer, dealt = deal_to_all(bytes.fromhex(ended["server_seed"]), ",".join(seeds), 1)
    ended["dealer_cards"] = list(dealer)
    ended["seed_hashes"] = {hand["seat"]: hash_of(hand["client_seed"]) for hand in hands}
    for hand, cards in zip(hands, dealt, strict=True):
        table = CARIBBEAN_STUD.house_table
        end = CARIBBEAN_STUD.settle(cards + dealer, Wager(5_00), Action.BET, table)
        hand |= {"cards": list(cards), "category": end.category, "outcome": end.outcome}
        hand["payout_cents"] = end.payout_cents


def swap_the_server_seed(ended):
    ended["server_seed"] = "ab" * 32
    deal_again(ended)


def swap_a_seed_and_its_hash(ended):
    ended["hands"][1]["client_seed"] = "chosen"
    deal_again(ended)


def swap_the_order_of_seats(ended):
    ended["hands"].reverse()
    deal_again(ended)


def swap_the_seeds_of_two_seats(ended):
    one, other = ended["hands"][1:]
    one["client_seed"], other["client_seed"] = other["client_seed"], one["client_seed"]
    deal_again(ended)


def swap_another_seats_card(ended):
    one, other = (hand["cards"] for hand in ended["hands"][1:])
    one[0], other[0] = other[0], one[0]


def swap_a_dealers_card(ended):
    ended["dealer_cards"][1:] = ended["dealer_cards"][:0:-1]


def pay_another_seat_more(ended):
    ended["hands"][2]["payout_cents"] += 1_00


def pay_the_player_less(ended):
    ended["your_hand"]["payout_cents"] -= 1_00


FORGERIES = {
    swap_the_server_seed: "SHA-256 of the seed",
    swap_a_seed_and_its_hash: "seat 2 hash",
    swap_the_order_of_seats: "the seats in order",
    swap_the_seeds_of_two_seats: "seat 3 hash",
    swap_another_seats_card: "seat 2 cards",
    swap_a_dealers_card: "dealer cards",
    pay_another_seat_more: "seat 3 payout",
    pay_the_player_less: "payout: should be",
}


@pytest.fixture
def friends(player):
    return Friends([player, Player("second"), Player("third")])


def behind_a_forger(page, forge):
    """Have every state of the table pass through `forge`, which is given it to change."""

    def answer(route):
        response = route.fetch()
        if "round" in (table := response.json()):
            forge(table)
        route.fulfill(response=response, body=json.dumps(table))

    page.route("**/api/v1/tables/**", answer)
    page.route("**/events/", lambda route: route.abort())
    return AtATable(page)


def ante_last(phone, friends):
    for other in friends.players[1:]:
        friends.ante(other)
    phone.ante()
    expect(phone.headline).to_contain_text("Shuffling")


def deal(phone, friends):
    """Bring a round to where only the phone has yet to decide."""
    ante_last(phone, friends)
    for other in friends.players[1:]:
        friends.send_seed(other)
    phone.wait_for_the_deal()
    for other in friends.players[1:]:
        friends.decide(other)


def play_a_round(phone, friends):
    deal(phone, friends)
    phone.decide()


def test_the_alarm_is_raised_for_each_forgery_and_for_no_honest_round(open_page, friends):
    forgeries = {}
    phone = behind_a_forger(
        open_page(friends.players[0]),
        lambda table: (ended := table["last_round"]) and forgeries[ended["number"]](ended),
    ).go_to(friends.code)
    for number, forgery in enumerate([lambda ended: None, *FORGERIES], start=1):
        forgeries[number] = forgery
        play_a_round(phone, friends)
        if forgery not in FORGERIES:
            expect(phone.mark).to_have_text("✓ Verified")
            expect(phone.alarm).to_be_empty()
            continue
        expect(phone.mark).to_have_text("✗ Not verified")
        phone.press("See why")
        expect(phone.page.locator("#proof")).to_contain_text(FORGERIES[forgery])
        phone.press("Close")
        phone.alarm.get_by_role("button", name="Dismiss").click()


def test_a_seed_is_held_back_from_a_table_that_shows_another_hash_for_it(open_page, friends):
    def swap_the_players_hash(table):
        if hashes := table["round"]["seed_hashes"]:
            hashes["1"] = hash_of("chosen")

    phone = behind_a_forger(open_page(friends.players[0]), swap_the_players_hash)
    ante_last(phone.go_to(friends.code), friends)
    expect(phone.alarm).to_contain_text("does not have the hash that you sent")
    assert friends.row.places.get(seat=1).client_seed == ""


def test_a_seat_left_out_is_said_and_counted_whatever_the_server_says(open_page, friends):
    def hide_it(table):
        for each in filter(None, (table["round"], table["last_round"])):
            each["left_out"] = []
        if ended := table["last_round"]:
            del ended["seed_hashes"]["3"]

    phone = behind_a_forger(open_page(friends.players[0]), hide_it).go_to(friends.code)
    ante_last(phone, friends)
    friends.send_seed(friends.players[1])
    phone.wait_for_the_deal()
    phone.decide()
    expect(phone.headline).to_contain_text("You bet.")
    time_runs_out()
    expect(phone.mark).to_have_text("✓ Verified, with a seat left out")
    phone.mark.click()
    expect(phone.page.locator(".tally")).to_contain_text("With a seat left out: 1.")


@pytest.fixture
def phone(open_page, friends):
    return behind_a_forger(open_page(friends.players[0]), lambda table: None).go_to(friends.code)


@pytest.mark.parametrize("answer", ["held back", "a refusal"])
def test_a_decision_that_is_changed_on_its_way_is_noticed(phone, friends, answer):
    def fold_instead(route):
        route.fetch(url=route.request.url.replace("/bet/", "/fold/"))
        if answer == "a refusal":
            route.fulfill(status=409, json={"code": "hand_settled", "detail": "Too late."})

    phone.page.route("**/bet/", fold_instead)
    play_a_round(phone, friends)
    expect(phone.alarm).to_contain_text("does not have the decision that you sent")


def test_a_hand_from_another_commitment_and_seed_is_noticed(phone, friends):
    ante_last(phone, friends)
    with stages.changing(code=friends.code) as table:
        table.salt, table.commitment = seeds.new_commitment()
        table.places.update(client_seed="chosen")
        table.seed_hashes = dict.fromkeys(table.seed_hashes, hash_of("chosen"))
        stages.move_on(table)
    expect(phone.alarm).to_contain_text("not of the ante that you put up")


def test_a_round_that_withholds_the_players_own_hand_is_not_verified(open_page, friends):
    def say_it_was_folded(table):
        table["round"]["number"] = 1
        if ended := table["last_round"]:
            ended["your_hand"] = None
            ended["hands"][0] |= {"outcome": "folded", "payout_cents": 0, "stake_cents": 5_00}

    phone = behind_a_forger(open_page(friends.players[0]), say_it_was_folded).go_to(friends.code)
    play_a_round(phone, friends)
    expect(phone.mark).to_have_text("✗ Not verified")


def test_a_seed_that_is_no_text_deals_nothing(open_page):
    """Null hashes as "null" and joins as "", which would give a house's seat two decks."""
    page = open_page()
    page.goto("/fairness/")
    forged = [{"server_seed": "ab" * 32, "hands": [{"seat": 1, "client_seed": None}]}]
    with pytest.raises(Error, match="not 1 to 64 letters and digits"):
        page.evaluate(DEAL_AGAIN, [forged, {}])


def test_a_refused_ante_from_a_tab_that_is_behind_raises_no_alarm(phone, friends):
    tab, old_state = phone.page.context.new_page(), friends.seen_by()
    tab.route(f"**/api/v1/tables/{friends.code}/", lambda route: route.fulfill(json=old_state))
    tab.route("**/events/", lambda route: route.abort())
    behind = AtATable(tab).go_to(friends.code)
    deal(phone, friends)
    behind.ante("$25")
    expect(behind.notice).to_contain_text("too late")
    phone.decide()
    expect(phone.mark).to_have_text("✓ Verified")
    expect(behind.alarm).to_be_empty()


def test_an_ante_that_another_device_changes_raises_no_alarm(phone, friends):
    phone.ante()
    expect(phone.headline).to_contain_text("Ready.")
    friends.ante(friends.players[0], ante_cents=10_00)
    expect(phone.credit).to_have_text("$990.00")
    friends.antes(ante_cents=10_00)
    expect(phone.headline).to_contain_text("Shuffling")
    friends.play(ante_cents=10_00)
    expect(phone.mark).to_have_text("✓ Record verified")
    expect(phone.alarm).to_be_empty()
