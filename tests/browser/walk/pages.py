"""Walks through the pages around the games: rules, history, the club, and those for learning."""

from urllib.parse import urlencode

from games.engine import GAMES
from tests.browser.walk.walks import walks
from tests.support import machines
from tests.support.expected import pasted_table
from tests.support.players import MACHINE, STUD, Player
from tests.support.side_bets import side_bet
from tests.support.strategy_cards import make_cards
from tests.support.worker import catch_up

CHOICES = ".choices li"
TEST = {"kind": "test"}


@walks("lobby", "about", "fairness", "game-rules", "language")
def a_visitor_reads_the_rules(walker):
    walker.go("/", "/about/", "/language/", "/fairness/", *(f"/{game}/rules/" for game in GAMES))
    walker.go(f"/{MACHINE}/", f"/{STUD}/", "/club/", "/daily/", "/my-machines/", "/table/")
    walker.send("/language/", language="zed")
    manifest = {"Accept-Language": walker.language}
    named = walker.page.request.get("/manifest.webmanifest", headers=manifest).json()
    walker.note("the manifest", [named.get("description", "")])


@walks("history", "hand", "shared_hand", "statistics", "club", "trophies")
def a_player_looks_back(walker):
    player, manager = walker.become(Player("zed")), Player("zed-manager", "manager")
    walker.go("/hands/", "/statistics/")
    hands = [
        player.decide(player.deal("full_house"), hold=[0]).json(),
        player.play("natural_royal_flush", lines=10),
        player.decide(player.deal("player_wins"), "fold").json(),
        player.play("dealer_wins"),
        player.decide(side_bet(player, "flush")).json(),
    ]
    catch_up()
    for hand in hands:
        walker.go(f"/hands/{hand['id']}/")
        walker.see(CHOICES)
        walker.see("#proof li")

    ask = f"/hands/{hands[0]['id']}/ask/"
    for question in ("", "Zed?", "Zed!"):
        walker.send(ask, question=question)
    answer = {"question": player.user.hands.get(pk=hands[0]["id"]).questions.get().pk}
    manager.client.post("/admin/reviews/answer/", answer | {"answer": "Zed."})

    links = []
    for hand in (hands[0], hands[-1]):
        walker.send(f"/hands/{hand['id']}/share/")
        links.append(walker.page.locator("#share-text").input_value())
    walker.tap("#copy")
    walker.see("#copied:not(:empty)")

    walker.go("/", f"/hands/{player.deal('nothing')['id']}/", "/", "/account/statement/")
    walker.go("/hands/", "/hands/?won=zed&since=zed", f"/hands/?game={STUD}&won=99999")
    walker.go("/statistics/", f"/statistics/?game={STUD}", "/trophies/", f"/trophies/?game={STUD}")
    walker.go("/club/")
    walker.send(display_name="")
    walker.send(display_name="Zed")
    walker.send("/account/unnamed/")

    walker.become(None)
    walker.set_options()
    for link in links:
        walker.go(link)
        walker.tap("[data-decision]")
        walker.see(CHOICES)
        walker.see("#proof li")


@walks("calculator", "practice", "daily", "game-strategy")
def a_player_learns(walker):
    walker.set_options()
    walker.go(f"/{STUD}/strategy/", "/practice/")
    answer(walker)
    for query in ("cards=As Ks Qs Js X1", f"game={STUD}&cards=Ac Kd Jh 8s 2c Kh"):
        walker.go(f"/calculator/?{query}")
        walker.see(CHOICES)
    for cards in ("As As Qs Js 2c 3c", "zed", "As"):
        walker.page.locator("#cards").fill(cards)
        with walker.page.expect_response("**/advice/**"):
            walker.page.keyboard.press("Enter")
        walker.see("#status:not(:empty)")

    for game in (STUD, "deuces-wild"):
        make_cards(game)
        walker.go(f"/{game}/strategy/")
    walker.go("/deuces-wild/strategy/?size=short")

    player = walker.become(Player("zed"))
    walker.go("/practice/?kind=mistakes")
    walker.see("#grade:not(:empty)")
    answer_all_but_the_last(player, player.post(f"games/{STUD}/quizzes/", TEST).json(), "bet")
    walker.go(f"/practice/?game={STUD}&kind=test")
    answer(walker)
    walker.tap("#next")
    walker.see("#grade a")
    walker.go(f"/practice/?game={STUD}", "/practice/?game=deuces-wild")
    answer(walker)
    answer_all_but_the_last(player, player.post("daily/").json(), [])
    walker.go("/daily/")
    answer(walker)
    walker.tap("#next")
    walker.see("#share:not([hidden])")


def answer_all_but_the_last(player, quiz, decision):
    for number in range(quiz["question"]["number"], quiz["length"]):
        player.post(f"quizzes/{quiz['id']}/answers/", {"number": number, "decision": decision})


def answer(walker):
    walker.tap("[data-decision]:visible")
    walker.see("#next:not([hidden])")


@walks("bankroll", "my_machines", "my_machine", "compare_machines")
def a_player_plans_and_keeps_machines(walker):
    walker.become(player := Player("zed"))
    walker.go("/bankroll/")
    for query in [
        {"balance": "200", "length": "1"},
        {"game": STUD, "balance": "200", "length": "1"},
        {"balance": "zed", "length": "0", "pace": "zed", "table": "zed"},
        {"table": pasted_table("one-slip.txt")},
        {"table": pasted_table("five-coin-column.txt"), "length": "1"},
    ]:
        walker.go(f"/bankroll/?{urlencode(query)}")

    walker.go("/my-machines/", "/my-machines/compare/")
    walker.send(table="")
    walker.send(table=machines.DOUBLE_BONUS, name="Zed", coin="25", meter="2000")
    first = player.user.machines.get()
    machines.add(player, pasted_table("five-coin-column.txt"), "Zed2")
    walker.go("/my-machines/", "/my-machines/compare/", f"/practice/?machine={first.pk}")
    answer(walker)
    machines.make_the_cards_asked_for()
    walker.go(f"/my-machines/{first.pk}/", f"/{first.game}/strategy/?machine={first.pk}")
    walker.send(f"/my-machines/{first.pk}/remove/")
    walker.go(f"/my-machines/{first.pk}/", status=404)
