"""What moves at the end of a hand, and where messages go."""

import pytest
from playwright.sync_api import expect

from games.engine.caribbean_stud import showdown, strength
from tests.browser.games import FIRST_SEED_IS_ZEROS, Machine, Table, dealt, ends_in
from tests.support.players import MACHINE, Player
from tests.support.side_bets import plant, side_bet

pytestmark = pytest.mark.slow

ROYAL_SALT = 1532357
# Note each animation as it starts, and each text that the given elements show.
WATCH = """(ids) => {
  window.seen = Object.fromEntries(ids.map((id) => [id, []]));
  for (const [id, texts] of Object.entries(seen)) {
    const part = document.getElementById(id);
    const note = () => part.textContent !== texts.at(-1) && texts.push(part.textContent);
    new MutationObserver(note).observe(part, { childList: true, subtree: true });
  }
  window.moves = [];
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (keyframes, timing) {
    const motion = animate.call(this, keyframes, timing);
    const isAtTheEnd = this.matches(".leaving");
    const frame = motion.effect.getKeyframes().at(isAtTheEnd ? -1 : 0);
    const { e, f } = new DOMMatrix(frame.transform?.includes("%") ? "" : frame.transform);
    const home = (this.closest(".stack, .spot") ?? this).getBoundingClientRect();
    const [x, y] = [home.x + home.width / 2 + e, home.y + home.height / 2 + f];
    const far = ["shoe", "tray", "rack", "credit"].find((id) => {
      const box = document.getElementById(id)?.getBoundingClientRect();
      return box && box.left < x && x < box.right && box.top < y && y < box.bottom;
    });
    const what = this.classList[0];
    if (timing.duration) moves.push(far ? `${what} ${isAtTheEnd ? "to" : "from"} ${far}` : what);
    return motion;
  };
}"""
# On a busy phone, time passes between any two readings of the clock.
BUSY_CLOCK = """() => {
  const now = performance.now.bind(performance);
  let lostMs = 0;
  performance.now = () => now() + (lostMs += 30);
}"""


def watch(playing, *ids):
    playing.page.evaluate(WATCH, ids)
    return playing


def journeys(table):
    moves = table.page.evaluate("moves")
    return list(dict.fromkeys(move for move in moves if " " in move))


def test_cards_come_from_the_shoe_and_a_lost_bet_is_swept_to_the_tray(table):
    watch(table.open(ends_in("dealer_wins"), speed="fast")).deal()
    table.decide()
    expect(table.page.locator(".bets .chip")).to_have_count(0)
    assert journeys(table) == ["chip from rack", "turner from shoe", "chip to tray"]


def test_winnings_come_from_the_tray_and_go_on_to_the_balance(table):
    watch(table.open(ends_in("player_wins"), speed="fast")).deal()
    table.decide()
    expect(table.page.locator(".bets .chip")).to_have_count(0)
    assert journeys(table)[2:] == ["chip from tray", "chip to credit"]


def test_the_dealers_hand_is_named_as_it_builds(table):
    def kings_and_fives(top):
        ranks = "".join(card[0] for card in top[5:])
        return ranks.startswith("KK55") and len(set(ranks)) == 3

    watch(table.open(kings_and_fives, speed="fast"), "dealer-name").deal()
    table.decide()
    assert table.page.evaluate("seen['dealer-name']") == [
        "shows a king",
        "Pair of kings…",
        "Two Pairs, kings and fives…",
        "Two Pairs, kings and fives",
    ]


def test_a_celebration_grows_with_the_prize(open_page, site, committed_db):
    titles, pieces, dancers = [], [], []
    for made in ("two_pairs", "three_of_a_kind", "flush", "straight_flush", "royal"):
        player = Player(made)
        machine = Machine(page := open_page(player), player)
        if made == "royal":
            player.plant(MACHINE, ROYAL_SALT.to_bytes(32))
            page.add_init_script(FIRST_SEED_IS_ZEROS)
        machine.open(None if made == "royal" else dealt(made), speed="fast").deal()
        watch(machine, "banner").draw(hold=range(5))
        moves, banners = page.evaluate("[moves, seen.banner]")
        titles.append(banners[0].split(" $")[0] if banners else None)
        pieces.append(sum(move in ("spark", "token", "confetti", "rays") for move in moves))
        dancers.append(sum(move in ("spot", "turner") for move in moves))
        page.close()
    assert titles == [None, "Win", "Nice win", "Big win", "Royal flush"]
    assert pieces[0] == 0
    assert pieces == sorted(set(pieces))
    assert dancers == [0, 3, 5, 5, 5]


def test_a_win_counts_up_from_nothing_on_a_busy_phone_too(machine):
    machine.open(dealt("straight_flush"), speed="normal").deal()
    machine.keep_passing_messages()
    machine.page.evaluate(BUSY_CLOCK)
    watch(machine, "banner").draw(hold=range(5))
    expect(machine.page.locator("#banner")).to_have_text("Big win $31.25")
    assert machine.page.evaluate("seen.banner")[0] == "Big win $0.00"


def test_the_next_bet_cuts_a_celebration_short(machine):
    machine.open(dealt("straight_flush"), speed="normal").deal()
    machine.keep_passing_messages()
    watch(machine, "banner").draw(hold=range(5))
    expect(machine.page.locator("#banner")).to_have_text("Big win $31.25")
    machine.page.evaluate("document.getAnimations().forEach((each) => each.pause())")
    machine.press("Repeat")
    assert machine.page.locator("#fanfare *, #banner *").count() == 0


def test_with_reduced_motion_nothing_moves_at_the_table(open_page, player):
    def wins_with_two_pairs(top):
        mine = strength(top[:5])
        return mine.category == "two_pairs" and showdown(mine, strength(top[5:])) == "player_wins"

    table = Table(open_page(player, reduced_motion="reduce"), player)
    watch(table.open(wins_with_two_pairs, speed="normal"), "banner").deal()
    table.decide()
    assert table.page.evaluate("[moves, document.getAnimations()]") == [[], []]
    assert table.page.evaluate("seen.banner")[0] == "Nice win $25.00"


@pytest.mark.parametrize("game", [Machine, Table])
def test_after_a_hand_the_same_bet_is_the_next_tap_and_then_the_deal(open_page, player, game):
    playing = game(open_page(player), player).open()
    playing.deal()
    playing.draw() if game is Machine else playing.decide()
    green = playing.page.locator(":is(.next, .go):not([aria-disabled=true]):visible")
    expect(green).to_have_id("repeat")
    green.click()
    expect(green).to_have_id("deal")


def test_a_suggestion_that_waits_behind_a_banner_is_not_lost(open_page, site, committed_db):
    guest = Player(is_guest=True)
    machine = Machine(open_page(guest), guest).open(dealt("flush"), keepBet=True)
    machine.keep_passing_messages()
    machine.play_pat()
    expect(machine.page.locator("#banner")).to_be_visible()
    expect(machine.button("Sign up")).to_be_hidden()
    machine.deal_button.click()
    expect(machine.button("Sign up")).to_be_visible()
    machine.press("Dismiss")
    expect(machine.page.locator("#trophy").get_by_text("your first Flush!")).to_be_visible()


def test_a_guest_who_wins_the_jackpot_and_bets_at_once_can_still_tell_the_table(
    open_page, site, committed_db
):
    plant(guest := Player(is_guest=True), "royal_flush")
    (page := open_page(guest)).add_init_script(FIRST_SEED_IS_ZEROS)
    table = Table(page, guest).open()
    table.keep_passing_messages()
    table.press("$1 side bet")
    table.deal()
    table.decide()
    table.press("Rebet")
    expect(table.button("Tell the table")).to_be_visible()


def test_news_behind_a_notice_is_spoken_and_its_clock_waits(table):
    page = table.open().page
    page.clock.install()
    table.player.set_balance(10)
    page.reload()
    expect(table.button("Refill")).to_be_visible()
    side_bet(Player("winner"), "royal_flush")
    expect(page.locator("#waiting-message")).to_contain_text("Jackpot! A player has won")
    page.clock.fast_forward(9000)
    page.get_by_role("button", name="Dismiss").click()
    expect(page.locator("#news")).to_contain_text("Jackpot!")
    expect(page.locator("#news")).to_be_visible()


def test_a_kept_ante_goes_down_again_when_the_result_has_been_cleared(table):
    table.open(ends_in("dealer_wins"), speed="fast", keepBet=True).deal()
    table.decide()
    expect(table.page.locator(".amount")).to_have_text(["$5", ""])
    expect(table.page.locator("#ante-box .chip")).to_have_count(1)


def test_a_refused_bet_does_not_pay_the_last_hand_again(table):
    table.open(ends_in("player_wins")).deal()
    table.decide()
    table.press("Rebet")
    table.player.set_balance(0)
    table.press("Deal")
    expect(table.headline).to_contain_text("You win")
    expect(table.page.locator(".won .chip")).to_have_count(0)
