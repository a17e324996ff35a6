import pytest
from django.core.management import call_command

from accounts.services import closure, email_addresses
from casino.recovery import CannotRecover
from casino.runtime import site_keys
from games.audit import services as audit_services
from games.jackpot.models import MeterRow
from games.models import Hand
from tests.support.players import Guest, Player, books
from tests.support.side_bets import side_bet


def test_a_new_key_finishes_open_hands_and_deals_on(player, settings, tmp_path, backup):
    old_key, _ = settings.CASINO_DEALING_KEY, player.deal("natural_royal_flush")
    earlier, waiting = backup(), player.a_bet()["commitment"]
    call_command("rekey")
    assert player.bet().status_code == 503  # for a server that still has the old key
    assert player.client.get("/healthz").json()["can_deal"] is False
    settings.CASINO_DEALING_KEY = (tmp_path / "dealing.key").read_text().strip()
    assert (old_key != settings.CASINO_DEALING_KEY, Hand.objects.get().payout_cents) == (
        True,
        750_00,
    )
    assert player.a_bet()["commitment"] != waiting
    assert player.decide(player.bet().json()).status_code == 200
    report = audit_services.finish(audit_services.begin_today())
    assert (report.failures, "Dealing key changed" in report.text) == (0, True)

    call_command("restore", earlier, "--overwrite")  # with the retired key, which was kept
    assert Hand.objects.get().state == "settled"


def test_only_a_key_declared_lost_voids_open_hands(player, settings, tmp_path):
    player.play("flush")
    player.deal("player_wins")
    settings.CASINO_DEALING_KEY = "ab" * 32
    (tmp_path / "dealing.key").write_text(settings.CASINO_DEALING_KEY)
    before = books()
    for way, words in [
        ([], "--old-key-lost"),
        (["--old-key", tmp_path / "dealing.key"], "not the"),
    ]:
        with pytest.raises(CannotRecover, match=words):
            call_command("rekey", *way)
    assert books() == before
    call_command("rekey", "--old-key-lost")
    settings.CASINO_DEALING_KEY = (tmp_path / "dealing.key").read_text().strip()
    assert (player.balance_cents, Hand.objects.latest("dealt_at").state) == (1003_75, "void")
    assert player.bet().status_code == 201
    assert audit_services.finish(audit_services.begin_today()).failures == 0


def test_a_key_from_the_environment_is_changed_there(player, settings, monkeypatch):
    monkeypatch.setenv("CASINO_DEALING_KEY", settings.CASINO_DEALING_KEY)
    with pytest.raises(CannotRecover, match="set it to a new one"):
        call_command("rekey")


def test_a_new_secret_key_keeps_guests_and_proved_addresses_time_outs(player, settings, tmp_path):
    site_keys.accept()
    email_addresses.confirm(player.user)
    player.post("me/time-out/", {"days": 30})
    guest = Guest()
    settings.SECRET_KEY = "ab" * 32
    (tmp_path / "secret.key").write_text(settings.SECRET_KEY)
    call_command("rekey", "--new-secret-key")
    site_keys.check()
    assert "Secret key changed" in audit_services.finish(audit_services.begin_today()).text
    assert (guest.get("me/").status_code, Guest(guest.client).user) == (401, guest.user)
    closure.close(player.user.pk)
    assert Player().get("me/").json()["timed_out_until"]


def test_neither_a_rekey_nor_a_restore_pays_a_jackpot_again(player, settings, tmp_path, backup):
    hand = side_bet(player, "royal_flush")
    earlier = backup()
    for command in (["rekey"], ["restore", earlier, "--overwrite"]):
        call_command(*command)
        settings.CASINO_DEALING_KEY = (tmp_path / "dealing.key").read_text().strip()
        assert Hand.objects.get().state == "settled"
        assert [row.payout_cents for row in MeterRow.objects.all()] == [10_000_60]
        # The ante was taken at the deal, and the side bet was settled then.
        main = Hand.objects.get()
        moved_cents = main.payout_cents - (main.stake_cents - 5_00)
        assert player.balance_cents == hand["balance_cents"] + moved_cents
        assert audit_services.finish(audit_services.begin_today()).failures == 0
