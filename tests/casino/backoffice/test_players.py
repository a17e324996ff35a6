import pytest
from allauth.mfa.models import Authenticator
from django.db import IntegrityError, transaction

from accounts.models import Event, Wallet
from core import guards
from games.models import Hand
from tests.support.players import STUD, Player, books


def test_an_adjustment_sent_twice_moves_money_once(player, operator):
    form = {"direction": "credit", "amount": " $1,250.50 ", "nonce": "a" * 32, "reason": "Sorry."}
    for _ in range(2):
        assert "+$1,250.50" in operator.look_after(player, "adjust", **form)
    event = player.user.events.get()
    for log in ("transfer", "event"):
        assert (
            "$2,250.50" in operator.client.get(f"/admin/accounts/{log}/", {"q": event.subject}).text
        )
    assert (event.actor, event.reason) == (operator.user, "Sorry.")
    assert (event.before, event.after) == ({"balance_cents": 1000_00}, {"balance_cents": 2250_50})

    page = operator.look_after(player, "adjust", **form | {"amount": "7"})
    assert "already made an adjustment" in page
    assert f'value="{form["nonce"]}"' not in page
    assert player.balance_cents == 2250_50


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({"amount": "1.250"}, "more than one way"),
        ({"amount": "-5"}, "without a minus sign"),
        ({"amount": "0"}, "The least is $0.01"),
        ({"amount": "1000.01"}, "does not cover a debit of $1,000.01"),
        ({"amount": "5", "reason": "  "}, "Give a reason"),
    ],
)
def test_a_bad_adjustment_is_refused_and_keeps_what_was_typed(player, operator, form, words):
    before = books()
    page = operator.look_after(player, "adjust", direction="debit", **form)
    assert words in page
    assert f'value="{form["amount"]}"' in page
    assert books() == before


def test_a_suspended_player_finishes_their_hand_and_starts_no_other(player, operator):
    hand = player.deal("flush")
    operator.look_after(player, "suspend")
    assert player.decide(hand).json()["payout_cents"] == 500
    refused = player.bet(STUD)
    assert (refused.status_code, refused.json()["code"]) == (403, "suspended")
    operator.look_after(player, "reinstate")
    assert player.bet(STUD).status_code == 201


def test_a_stuck_hand_is_finished_once_with_the_best_play(player, operator):
    hand = player.deal("natural_royal_flush")
    assert "no such hand" in operator.look_after(Player("other"), "finish", hand=hand["id"])
    operator.look_after(player, "finish", hand=hand["id"])
    assert "already ended" in operator.look_after(player, "finish", hand=hand["id"])
    assert (Hand.objects.get().finished_by_house, player.balance_cents) == (True, 1748_75)


def test_a_damaged_open_hand_is_refused_with_the_cause(player, operator):
    hand = player.deal("flush")
    guards.remove()
    Hand.objects.update(dealt="As As")
    assert "is damaged" in operator.look_after(player, "finish", hand=hand["id"])


def test_a_second_factor_is_reset(player, operator):
    Authenticator.objects.create(user=player.user, type="totp", data={})
    operator.look_after(player, "reset")
    assert not Authenticator.objects.exists()
    assert player.user.events.get().action == "second_factor_reset"


def test_a_wrong_wallet_goes_back_to_its_ledger_with_no_transfer(player, operator):
    assert "already is the sum" in operator.look_after(player, "repair")
    before = books()
    Wallet.objects.filter(pk=player.user.pk).update(balance_cents=7)
    assert "$0.07 → $1,000.00" in operator.look_after(player, "repair")
    assert books() == before


def test_a_failed_sign_in_is_an_event_that_holds_nothing_typed_and_never_changes(player, client):
    for login in ("PLAYER", "my secret phrase"):
        client.post("/accounts/login/", {"login": login, "password": "wrong"})
    logged = Event.objects.order_by("pk").values_list("action", "player", "reason")
    assert list(logged) == [
        ("sign_in_failed", player.user.pk, "Wrong password"),
        ("sign_in_failed", None, "No such account"),
    ]
    for change in (lambda: Event.objects.update(reason=""), Event.objects.all().delete):
        with pytest.raises(IntegrityError), transaction.atomic():
            change()


def test_support_reads_only_the_events_of_looking_after_a_player(player, operator):
    support, auditor = Player("helper", "support"), Player("auditor", "auditor")
    win = player.play("natural_royal_flush")["id"]
    operator.client.post("/admin/reviews/mark/", {"win": win, "note": "Watch this one."})
    operator.look_after(player, "suspend", reason="They asked.")
    operator.look_after(auditor, "suspend", reason="Under review.")

    def reads(who, path):
        page = who.client.get(path).text
        reasons = "Watch this one.", "They asked.", "Under review."
        return [reason for reason in reasons if reason in page]

    pages = [f"{each.admin_url}change/" for each in (player, auditor)]
    pages.append(f"/admin/games/hand/{win}/change/")
    assert [reads(support, path) for path in pages] == [["They asked."], [], []]
    assert [len(reads(operator, path)) for path in pages] == [2, 1, 1]
