"""Bonus Deuces Wild, from its rules to the audit."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from core import guards
from games.audit import services as audit_services
from games.club.models import RareHand
from games.engine import GAMES, read_cards
from games.models import Hand
from tests.browser.games import KNOWN_CLIENT_SEED
from tests.support.audits import codes
from tests.support.players import FOUR_DEUCES_WITH_ACE
from tests.support.worker import catch_up

GAME = "bonus-deuces"


@pytest.mark.parametrize(
    ("cards", "row"),
    [
        ("2c 2d 2h 2s As", "four_deuces_with_ace"),
        ("2c 2d 2h 2s 3s", "four_deuces"),
        ("2c 2d 2h Ac As", "five_aces"),
        ("2c 5c 5d 5h 5s", "five_low"),
        ("2c 6c 6d 6h 6s", "five_of_a_kind"),
        ("2c 2d 2h Ks As", "wild_royal_flush"),
    ],
)
def test_a_hand_makes_its_row(cards, row):
    assert GAMES[GAME].category(read_cards(cards)) == row


@pytest.fixture
def hand(player):
    player.plant(GAME, FOUR_DEUCES_WITH_ACE.to_bytes(32))
    dealt = player.bet(GAME, lines=3, client_seed=KNOWN_CLIENT_SEED).json()
    return player.decide(dealt, hold=range(5)).json()


def test_four_deuces_with_an_ace_is_paid_verified_honoured_and_reported(
    player, hand, tmp_path, capsys, time_machine
):
    assert (hand["category"], hand["payout_cents"]) == ("four_deuces_with_ace", 3 * 2000 * 25)
    (export := tmp_path / "hands.csv").write_bytes(player.get("hands/export.csv").getvalue())
    call_command("verify", export)
    assert "none failed" in capsys.readouterr().out

    catch_up()
    firsts = player.get(f"games/{GAME}/trophies/").json()["firsts"]
    assert firsts["four_deuces_with_ace"] == hand["id"]
    assert RareHand.objects.get().category == "four_deuces_with_ace"

    day = timezone.localdate()
    time_machine.move_to(timezone.now() + timedelta(days=1))
    *_, report = audit_services.audit(day)
    assert codes(report) == set()
    assert "Four Deuces with Ace in Bonus Deuces Wild" in " ".join(report.text.split())
    call_command("report", "--month", f"{day:%Y-%m}")
    assert "Bonus Deuces Wild" in capsys.readouterr().out


def test_the_audit_finds_an_ace_that_was_not_counted(hand):
    with guards.lifted():
        Hand.objects.update(category="four_deuces")
    assert codes(audit_services.finish(audit_services.begin_today())) == {"wrong_result"}
