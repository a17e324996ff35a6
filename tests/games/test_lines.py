"""A hand on several lines, from the bet to the audit."""

import json
from datetime import timedelta
from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from core import guards
from games import services as game_services
from games.audit import services as audit_services
from games.audit.models import Day
from games.engine import GAMES
from games.engine.hands import read_draws, write_draws
from games.models import Hand
from games.payouts.models import Total
from games.verify.hands import check, read
from games.verify.readers import read_hands
from tests.support.audits import codes
from tests.support.expected import MACHINES
from tests.support.players import STUD, books, find_salt, rows_of
from tests.support.worker import catch_up

JACKS = "jacks-or-better"


def play(player, game=JACKS, lines=10, hold=(0, 1)):
    return player.decide(player.bet(game, lines=lines).json(), hold=hold).json()


@pytest.fixture
def royal(player):
    """Four cards to a royal, held, which fill on line 7 alone."""
    # The search for this salt is too long to repeat: about one deal in 100,000 does it.
    player.plant(JACKS, (108971).to_bytes(32))
    hand = play(player, hold=[0, 1, 3, 4])
    royals = [n for n, line in enumerate(hand["draws"], 1) if "royal" in line["category"]]
    assert royals == [7]
    return hand


@pytest.mark.parametrize("game", MACHINES)
@pytest.mark.parametrize("lines", [1, 3, 5, 10])
def test_one_bet_one_stake_and_one_payout(player, game, lines):
    bet = player.a_bet(game, lines=lines)
    dealt = player.post(f"games/{game}/hands/", bet).json()
    assert (dealt["lines"], dealt["draws"], dealt["stake_cents"]) == (lines, None, lines * 1_25)
    assert player.post(f"games/{game}/hands/", bet).json() == dealt
    hand = player.decide(dealt, hold=[0, 3]).json()
    assert player.decide(dealt, hold=[0, 3]).json() == hand

    assert len(hand["draws"]) == lines
    assert (hand["cards"], hand["category"]) == (*map(hand["draws"][0].get, ("cards", "category")),)
    for line in hand["draws"]:
        assert line["cards"][::3] == hand["dealt"][::3]
        assert len({*line["cards"], *hand["dealt"]}) == 8
        assert (
            line["payout_cents"] == 25 * hand["pay_table"]["prizes"].get(line["category"], [0])[-1]
        )
    assert hand["payout_cents"] == sum(line["payout_cents"] for line in hand["draws"])
    assert player.balance_cents == 1000_00 - hand["stake_cents"] + hand["payout_cents"]
    assert player.user.wallet.transfers.count() == 2 + bool(hand["payout_cents"])
    assert player.get(f"games/{game}/").json()["last_bet"]["lines"] == lines


@pytest.mark.parametrize("lines", [0, 2, 11, -1, "3", True])
def test_other_numbers_of_lines_are_refused(player, lines):
    bet, before = player.a_bet(JACKS, lines=lines), books()
    assert "lines" in player.post(f"games/{JACKS}/hands/", bet).json()["errors"]
    assert books() == before


def test_the_same_commitment_on_other_lines_is_another_bet(player):
    bet = player.a_bet(JACKS, lines=3)
    player.post(f"games/{JACKS}/hands/", bet)
    again = player.post(f"games/{JACKS}/hands/", bet | {"lines": 5})
    assert again.json()["code"] == "stale_commitment"


def test_the_balance_and_the_limit_count_the_whole_stake(player):
    player.set_balance(12_49)
    assert player.bet(JACKS, lines=10).json()["code"] == "insufficient_funds"
    player.set_balance(100_00)
    player.limit(13_00)
    assert player.bet(JACKS, lines=10).status_code == 201
    assert player.bet("deuces-wild").json()["code"] == "limit_reached"


def test_ten_lines_take_no_more_statements_than_one(player):
    counts = []
    for lines in (1, 10):

        def is_a_winner(top):
            return GAMES[JACKS].category(top[:5]) == "two_pairs"

        player.plant(JACKS, find_salt(JACKS, "seed", is_a_winner, 1000 * lines))
        with CaptureQueriesContext(connection) as statements:
            play(player, lines=lines, hold=range(5))
        counts.append(len(statements))
    assert counts[0] == counts[1]


def test_a_royal_on_line_7_is_found_counted_and_shown(player, operator, royal):
    link = f"/{royal['id']}/"
    assert link in player.client.get("/hands/?category=natural_royal_flush").text
    assert link in operator.client.get("/admin/games/hand/?category=natural_royal_flush").text
    assert link not in operator.client.get("/admin/games/hand/?category=full_house").text
    assert "<b>Royal Flush</b>, best of 10 lines" in player.client.get("/").text
    assert "Line 7: <b>Royal Flush</b>, $1,000" in player.client.get(f"/hands{link}").text
    assert "Line 7: <b>Royal" in operator.client.get(f"/admin/games/hand{link}change/").text
    prizes = rows_of(operator.client.get("/admin/payouts/csv/?by=category"))
    (row,) = (each for each in prizes if each["category"] == "Jacks or Better: Royal Flush")
    assert (row["hands"], row["hits"]) == ("10", "1")
    assert float(row["expected_hits"]) == pytest.approx(10 / 47)
    assert (
        "Royal Flush in Jacks or Better" in audit_services.finish(audit_services.begin_today()).text
    )


def test_a_mistake_costs_as_much_again_on_each_line(player):
    def is_a_flush(top):
        return GAMES[JACKS].category(top[:5]) == "flush"

    salt = find_salt(JACKS, "seed", is_a_flush)
    player.plant(JACKS, salt)
    hand = play(player, lines=5, hold=())
    catch_up()
    choices = player.get(f"hands/{hand['id']}/advice/").json()["choices"]
    costs = [
        float(Fraction(choice["ev"]))
        for choice in choices
        if choice["hold"] in ([], choices[0]["hold"])
    ]
    assert Hand.objects.get().grade.cost_microcents == pytest.approx(625e6 * (costs[0] - costs[1]))
    assert Total.objects.get().expected_net_microcents == pytest.approx(625e6 * (costs[1] - 1))


def test_the_house_finishes_every_line_of_a_hand_left_open(player, time_machine):
    player.bet(JACKS, lines=5)
    time_machine.move_to(timezone.now() + timedelta(days=8))
    game_services.finish_abandoned_hands()
    assert len(Hand.objects.get(finished_by_house=True).every_line) == 5
    assert codes(audit_services.finish(audit_services.begin_today())) == set()


@pytest.mark.parametrize("game", MACHINES)
@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"cards": "2c 3c 4c 5c 7d"}, "wrong_cards"),
        ({"category": "straight_flush"}, "wrong_result"),
        ({"payout_cents": 1}, "wrong_payout"),
    ],
)
def test_the_audit_names_a_change_on_any_line(player, game, change, code):
    number = 2 + (list(MACHINES).index(game) * 3 + len(code)) % 9
    player.plant(game, bytes(32))
    play(player, game)
    later = read_draws(Hand.objects.get().draws)
    later[number - 2] = later[number - 2]._replace(**change)
    with guards.lifted():
        Hand.objects.update(draws=write_draws(later))
    (finding,) = audit_services.finish(audit_services.begin_today()).findings.all()
    assert (finding.code, finding.values["line"]) == (code, number)


@pytest.mark.parametrize("edit", [{"lines": 5}, {"lines": 0}, {"draws": ""}, {"draws": "?"}])
def test_a_damaged_hand_is_a_finding_and_its_pages_still_open(player, operator, edit):
    hand = play(player)
    with guards.lifted():
        Hand.objects.update(**edit)
    catch_up()
    assert codes(audit_services.finish(audit_services.begin_today())) & {
        "wrong_result",
        "unreadable_hand",
    }
    assert "does not match" in operator.client.get(f"/admin/games/hand/{hand['id']}/change/").text
    assert player.client.get("/hands/").status_code == 200


def test_the_seal_covers_every_line(player, time_machine):
    time_machine.move_to(timezone.now().replace(hour=12))
    day, _ = timezone.localdate(), play(player)
    time_machine.move_to(timezone.now() + timedelta(days=1))
    assert codes([*audit_services.audit(day)][-1]) == set()
    assert Day.objects.get(date=day).seal_version == 3
    with guards.lifted():
        Hand.objects.update(draws=write_draws(read_draws(Hand.objects.get().draws)[::-1]))
    assert "broken_seal" in codes([*audit_services.audit(day)][-1])


def mismatches(path):
    return [
        each.field for where, hand in read_hands(path) for each in check(where, read(where, hand))
    ]


@pytest.mark.parametrize("number", [1, 2, 10])
def test_an_export_verifies_and_a_changed_line_is_named(player, tmp_path, number):
    play(player)
    player.decide(player.bet(STUD).json())
    for form in ("csv", "json"):
        (path := tmp_path / form).write_bytes(player.get(f"hands/export.{form}").getvalue())
        assert mismatches(path) == []
    hands = json.loads(path.read_text())
    hands[0]["draws"][number - 1]["cards"].reverse()
    hands[0]["draws"][number - 1]["payout_cents"] += 25
    path.write_text(json.dumps(hands))
    assert mismatches(path) == [f"line {number}: cards", f"line {number}: payout_cents"]


def test_anyone_can_list_the_games(client, db):
    games = client.get("/api/v1/games/").json()
    assert [each["game"] for each in games][:3] == ["double-joker", STUD, JACKS]
    assert games[5] == {"game": "deuces-wild", "name": "Deuces Wild", "is_open": True}
