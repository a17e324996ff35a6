"""Every figure of what was staked, paid or won is the ledger's, on every page, file and mail."""

import csv
import json
from collections import defaultdict
from contextlib import suppress
from datetime import time, timedelta
from random import Random

import pytest
from django.core.management import call_command

from accounts.models import Transfer
from core import gaming_day
from core.money import brief_dollars, dollars, signed_dollars
from games import hand_transfers, play
from games.audit.models import Report
from games.engine.jackpot import HOUSE_TERMS, variance
from games.models import Hand
from games.payouts import side_bet_totals
from tests.support import side_bets
from tests.support.players import Player, rows_of
from tests.support.random_play import play_a_hand


def ledger(**which):
    """What the transfers of each hand took and gave."""
    hands = defaultdict(lambda: [0, 0])
    for transfer in Transfer.objects.filter(**which):
        if hand_id := hand_transfers.hand_id_in(transfer.key):
            hands[str(hand_id)][transfer.amount_cents > 0] += abs(transfer.amount_cents)
    return {hand_id: tuple(amounts) for hand_id, amounts in hands.items()}


def total(hands):
    return tuple(map(sum, zip(*hands.values(), strict=True)))


def net(hands):
    staked, paid = total(hands)
    return paid - staked


def by_result(hands):
    return {
        "won": {pk for pk, (staked, paid) in hands.items() if paid > staked},
        "even": {pk for pk, (staked, paid) in hands.items() if paid == staked},
        "lost": {pk for pk, (staked, paid) in hands.items() if paid < staked},
    }


def largest_payouts(hands):
    return sorted((paid for staked, paid in hands.values() if paid > staked), reverse=True)


def totals_by_id(rows):
    return {
        row["id"]: (int(row["total_stake_cents"]), int(row["total_payout_cents"])) for row in rows
    }


def ids(hands):
    return {str(hand.id) for hand in hands}


def check_a_players_own_figures(player):
    hands, get = ledger(wallet=player.user.pk), player.client.get
    assert totals_by_id(player.get("hands/").json()["results"]) == hands
    assert totals_by_id(json.loads(player.get("hands/export.json").getvalue())) == hands
    assert totals_by_id(rows_of(player.get("hands/export.csv"))) == hands
    for result, wanted in by_result(hands).items():
        listed = player.get("hands/", result=result).json()["results"]
        assert {hand["id"] for hand in listed} == wanted
        assert ids(get("/hands/", {"result": result}).context["hands"]) == wanted
    history = get("/hands/", {"sort": "win"})
    shown = [hands[str(hand.id)] for hand in history.context["hands"]]
    assert shown == sorted(shown, key=lambda hand: hand[0] - hand[1])
    for pk, (staked, paid) in hands.items():
        assert f"staked {dollars(staked)}, paid {dollars(paid)}" in history.text
        assert f"Staked {dollars(staked)}, paid {dollars(paid)}." in get(f"/hands/{pk}/").text
    lobby = get("/")
    best = [hands[str(hand.id)] for hand in lobby.context["best_hands"]]
    assert [paid for _, paid in best] == largest_payouts(hands)[:3]
    for staked, paid in best:
        assert f"paid {brief_dollars(paid)} for {brief_dollars(staked)}" in lobby.text
    assert f"Your result</dt><dd>{signed_dollars(net(hands))}<" in get("/statistics/").text


def check_the_hand_log(get):
    hands = ledger()
    assert totals_by_id(rows_of(get("/admin/games/hand/csv/"))) == hands
    log = get("/admin/games/hand/").text
    for staked, paid in hands.values():
        assert f'"Staked">{dollars(staked)}<' in log
        assert f'"Paid">{dollars(paid)}<' in log
    for result, wanted in by_result(hands).items():
        assert ids(get("/admin/games/hand/", {"result": result}).context["page"].rows) == wanted
    for least in (50_00, 100_00, 500_00):
        found = get("/admin/games/hand/", {"paid": dollars(least)}).context["page"].rows
        assert ids(found) == {pk for pk, (_, paid) in hands.items() if paid >= least}
    waiting = [hands[str(hand.id)][1] for hand in get("/admin/reviews/").context["wins"]]
    assert waiting == [paid for paid in largest_payouts(hands) if paid >= 500_00]


def check_the_players(get, players):
    results = {each.user.pk: net(ledger(wallet=each.user.pk)) for each in players}
    listed = get("/admin/accounts/user/", {"sort": "winners"}).context["players"]
    assert [(user.pk, cents) for user, cents in listed if user.pk in results] == sorted(
        results.items(), key=lambda each: -each[1]
    )
    for player in players:
        page = get(f"{player.admin_url}change/").text
        staked, paid = total(ledger(wallet=player.user.pk))
        assert f"Staked</dt><dd>{dollars(staked)}<" in page
        assert f"Paid</dt><dd>{dollars(paid)}<" in page


def check_the_house(get, today):
    hands, first_page = ledger(), get("/admin/").context
    for period, wanted in zip(first_page["periods"][::2], (today, hands), strict=True):
        figures = period.overall.figures
        assert (figures.staked_cents, figures.paid_cents) == total(wanted)
        assert sum(part.net_cents for part in period.parts.values()) == net(wanted)
    assert [hands[str(hand.id)][1] for hand in first_page["wins"]] == largest_payouts(hands)[:5]
    side_bets = total(ledger(kind__in=hand_transfers.SIDE_KINDS))
    for by in ("day", "month", "game", "stake", "pay_table"):
        overall = get("/admin/payouts/", {"by": by}).context["review"].overall.figures
        assert (overall.staked_cents, overall.paid_cents) == total(hands)
        rows = rows_of(get("/admin/payouts/csv/", {"by": by}))
        assert sum_of_rows(rows) == total(hands)
        assert sum_of_rows(row for row in rows if row["bets"] == "side") == side_bets


def sum_of_rows(rows):
    amounts = ((int(row["staked_cents"]), int(row["paid_cents"])) for row in rows)
    return total(dict(enumerate(amounts)))


def check_the_audit(get, today, since, capsys):
    with suppress(SystemExit):  # so many chosen hands are beyond luck
        call_command("audit", "--date", "today", "--json")
    answer, report = json.loads(capsys.readouterr().out), Report.objects.latest("pk")
    staked, paid = total(today)
    assert (answer["total_staked_cents"], answer["total_paid_cents"]) == (staked, paid)
    assert f"staked {dollars(staked)} on" in report.text
    verb = "won" if staked > paid else "lost"
    assert f"The house {verb} {dollars(abs(staked - paid))}." in report.text
    assert f">{dollars(paid)}<" in get("/admin/audit/report/").text
    for each in answer["highlights"]["busiest"]:
        assert each["net_cents"] == net(ledger(wallet=each["player"], made_at__gte=since))
    for hand in answer["highlights"]["best_hands"]:
        assert (hand["stake_cents"], hand["payout_cents"]) == today[hand["id"]]
    large = [cents for cents in largest_payouts(today) if cents >= 500_00]
    notices = {kind["code"]: kind["largest"] for kind in answer["notices"]}
    assert [cents for cents, _ in notices.get("large_win", [])] == large[:5]
    rows = [row for row in csv.DictReader(report.csv.splitlines()) if row["wager_cents"] == "all"]
    for period, wanted in (("day", today), ("all time", ledger())):
        assert sum_of_rows(row for row in rows if row["period"] == period) == total(wanted)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_after_random_play_every_figure_is_the_ledgers(db, time_machine, capsys, seed):
    time_machine.move_to(gaming_day.moment(gaming_day.today(), time(12)))
    random, operator = Random(seed), Player("operator", "manager")
    players = [Player(name) for name in ("ada", "ben", "cy")]
    for player in players:
        player.set_balance(100_000_00)
    for _ in range(2):
        time_machine.shift(timedelta(days=1))
        for player in players * 7:
            assert play_a_hand(player, random).status_code == 200
    since = gaming_day.moment(gaming_day.today())
    today = ledger(made_at__gte=since)

    for player in players:
        check_a_players_own_figures(player)
    check_the_hand_log(operator.client.get)
    check_the_players(operator.client.get, players)
    check_the_house(operator.client.get, today)
    check_the_audit(operator.client.get, today, since, capsys)


def test_a_folded_flush_with_the_side_bet_is_won_everywhere(player, operator):
    hand = player.decide(side_bets.side_bet(player, "flush"), "fold").json()
    assert (hand["stake_cents"], hand["payout_cents"]) == (5_00, 0)
    assert (hand["total_stake_cents"], hand["total_payout_cents"]) == (6_00, 50_00)
    assert len(player.get("hands/", result="won").json()["results"]) == 1
    assert "+$44.00" in operator.client.get("/admin/accounts/user/").text
    (row,) = rows_of(operator.client.get("/admin/games/hand/csv/", {"result": "won"}))
    assert (row["side_stake_cents"], row["side_payout_cents"]) == ("100", "5000")


def test_a_side_bet_counts_at_its_deal_though_its_hand_is_open_or_void(player, operator):
    hand = side_bets.side_bet(player, "flush")
    assert (hand["total_stake_cents"], hand["total_payout_cents"]) == (6_00, None)
    assert player.get("hands/", result="won").json()["results"] == []
    for _ in range(2):
        assert player.get("me/").json()["lost_today_cents"] == -49_00
        assert "+$49.00" in operator.client.get(f"{player.admin_url}change/").text
        (row,) = operator.client.get("/admin/payouts/").context["review"].lines()
        assert row.figures.house_cents == -49_00
        assert ids(operator.client.get(row.hands_url).context["page"].rows) == {hand["id"]}
        if Hand.objects.get().is_open:
            play.void(player.user.pk, hand["id"])


@pytest.mark.parametrize("zone", ["Asia/Kathmandu", "America/St_Johns"])
def test_side_bets_part_at_midnight_in_the_sites_zone(db, settings, time_machine, zone):
    settings.TIME_ZONE = zone
    player, today = Player(), gaming_day.today()
    days = today + timedelta(days=1), today + timedelta(days=2)
    instant, midnight = timedelta(microseconds=1), gaming_day.moment(days[1])
    for at, category in [(-3600_000_000, "flush"), (-1, "pair"), (0, "full_house")]:
        time_machine.move_to(midnight + at * instant, tick=False)
        player.decide(side_bets.side_bet(player, category), "fold")
    found = side_bet_totals.by_day(side_bet_totals.placed())
    assert found == {day: side_bet_totals.summed(side_bet_totals.placed(day, day)) for day in days}
    assert [(found[day].staked_cents, found[day].paid_cents) for day in days] == [
        (2_00, 50_00),
        (1_00, 100_00),
    ]


def test_the_variance_of_a_side_bet_follows_from_the_count_of_each_prize():
    prizes = {4: 10_000_00, 36: 1_000_00, 624: 500_00, 3_744: 100_00, 5_108: 50_00}
    mean = sum(ways * cents for ways, cents in prizes.items()) / 2_598_960
    spread = sum(ways * (cents - mean) ** 2 for ways, cents in prizes.items())
    spread += (2_598_960 - sum(prizes)) * mean**2
    assert variance(10_000_00, HOUSE_TERMS) == pytest.approx(spread / 2_598_960)
