"""Whatever anyone can fetch during a round is the same whatever the round's secrets are."""

import re
from contextlib import contextmanager

import pytest
from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from accounts import ledger
from benchmarks.costly_requests import every_route
from core import guards
from games import hand_transfers
from games.audit import services as audits
from games.engine.caribbean_stud import strength
from games.jackpot.models import MeterRow
from games.models import Hand
from games.tables.models import Place, Table
from tests.support.audits import codes
from tests.support.players import MACHINE, STUD, Player, seed_of
from tests.support.tables import Friends

# These are drawn at random, or are slow and read no table, hand, wallet or side bet.
LEFT_OUT = re.compile(r"practice|daily|quiz|strategy|bankroll|schema|docs/|healthz|logout|2fa|icon")
RANDOM = re.compile(r'(csrfmiddlewaretoken|nonce)" value="\w+"')
QUERIES = [
    *(f"admin/games/hand/?{each}" for each in ("result=open", "category=flush", "side_bet=won")),
    *(f"admin/accounts/user/?sort={each}" for each in ("richest", "poorest", "winners")),
    "admin/games/hand/?q=other",
    "admin/accounts/transfer/?q=other",
    "admin/jackpot/?prizes",
    f"api/v1/games/{STUD}/",
]


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def everything(viewer, friends):
    """Fetch every address, for the other seat's hand and account. A watcher is a manager too."""
    other = friends.players[1].user
    hand = other.hands.filter(state="open").first() or other.hands.get()
    values = {"code": friends.code, "hand_id": hand.pk, "player_id": other.pk, "slug": STUD}
    seen = {}
    with undone():  # a download is logged
        for route in [*every_route(), *QUERIES]:
            path = "/" + re.sub(r"<\w+:(\w+)>", lambda name: str(values.get(name[1], 1)), route)
            if not LEFT_OUT.search(path):
                answer = viewer.client.get(path)
                seen[path] = answer.status_code, RANDOM.sub("", answer.getvalue().decode("latin1"))
    return seen


def change_every_secret(other):
    with guards.lifted():
        Table.objects.update(salt=b"another")
        Hand.objects.filter(state="open").update(salt=b"another")
        Place.objects.filter(player=other.user).exclude(client_seed="").update(client_seed="new")
        flush = {"dealt": "2s 5s 7s 9s Js", "cards": "2s 5s 7s 9s Js", "category": "flush"}
        if other.user.hands.filter(state="open").update(client_seed="new", **flush):
            hand = other.user.hands.get(state="open")
            MeterRow.objects.filter(hand=hand).update(category="flush", payout_cents=50_00)
            prize = hand_transfers.for_the_side_prize(hand.id, 50_00)
            ledger.post(ledger.lock(other.user.pk), prize, hand.dealt_at, lost_cents=-50_00)


def differing(one, other):
    return [path for path in one if one[path] != other[path]]


@pytest.mark.slow
@pytest.mark.parametrize("is_seated", [True, False], ids=["a seat", "a watcher"])
def test_nothing_that_can_be_fetched_depends_on_what_is_hidden(
    db, time_machine, settings, is_seated
):
    settings.CASINO_API_RATE = None
    time_machine.move_to(timezone.now().replace(hour=12), tick=False)
    viewer, other = Player("viewer", "manager"), Player("other")
    friends = Friends([viewer if is_seated else Player("host"), other, Player("third")])
    friends.play()
    viewer.get(f"games/{MACHINE}/"), viewer.get(f"games/{STUD}/")  # which gives them commitments
    friends.plant(lambda deal: strength(deal.hands[1]).category == "pair")
    salt = bytes(friends.row.salt)

    def check(hidden_step=lambda: None, in_its_place=lambda: None):
        with undone():
            in_its_place()
            change_every_secret(other)
            otherwise = everything(viewer, friends)
        hidden_step()
        seen = everything(viewer, friends)
        assert differing(seen, otherwise) == []
        assert not any(
            salt.hex() in text or seed_of(salt).hex() in text for _, text in seen.values()
        )
        assert sum(status == 200 for status, _ in seen.values()) > 50
        assert max(status for status, _ in seen.values()) < 500

    friends.ante(other, side_bet=True)
    check()
    friends.antes(side_bet=True)
    friends.send_seed(other)
    check()
    friends.deal(side_bet=True)
    check()
    check(lambda: friends.decide(other, "bet"), lambda: friends.decide(other, "fold"))


@pytest.fixture
def with_a_prize(db):
    """The first of two has bet a flush, whose side bet paid $50: they hold $1,034."""
    friends = Friends(2)
    friends.plant(lambda deal: strength(deal.hands[0]).category == "flush")
    friends.deal(side_bet=True)
    friends.decide(friends.players[0])
    return friends


def test_an_audit_of_today_stops_before_a_round_in_play(with_a_prize):
    def side_prizes():
        report = audits.finish(audits.begin_today())
        assert codes(report) == set()
        return report.ends_at, report.figures["moved_cents"].get("side_prize", 0)

    assert side_prizes() == (Hand.objects.first().dealt_at, 0)
    with_a_prize.decide(with_a_prize.players[1])
    assert side_prizes()[1] == 50_00


def test_an_adjustment_does_not_give_a_balance_away(with_a_prize):
    manager, pk = Player("manager", "manager").client, with_a_prize.players[0].user.pk

    def debit(dollars):
        form = {"direction": "debit", "amount": dollars, "nonce": "a" * 32, "reason": "A test"}
        return manager.post(reverse("backoffice:player_adjust", args=[pk]), form, follow=True).text

    refused = debit(9000)
    assert "does not cover it" in refused
    assert "1,034" not in refused + debit(1) + manager.get(reverse("backoffice:events")).text
    with_a_prize.decide(with_a_prize.players[1])
    assert "1,034" in manager.get(reverse("backoffice:events")).text


def test_the_news_of_a_jackpot_waits_for_the_showdown(db):
    friends = Friends(2)
    hand, _ = friends.deal(side_bet=True)
    with guards.lifted():
        MeterRow.objects.filter(hand=hand["id"]).update(taken_cents=F("meter_cents"))

    def news():
        return friends.players[1].get(f"games/{STUD}/jackpot/").json()["last_win"]

    friends.decide(friends.players[0])
    assert news() is None
    friends.decide(friends.players[1])
    assert news()["number"] == 1
