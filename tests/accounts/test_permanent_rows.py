"""No loop of requests by one player can add events without end."""

from django.utils import timezone

from accounts import events, middleware
from accounts.models import Event, Wallet
from core.rates import RateCounter


def test_a_loss_limit_can_be_changed_thirty_times_in_a_day(player, time_machine):
    for dollars in range(140, 100, -1):
        page = player.client.post("/account/limits/", {"amount": dollars}, follow=True)
    assert "Nothing was changed: you have done this 30 times" in page.text
    refused = player.post("me/loss-limit/", {"amount_cents": 100_00})
    assert (refused.status_code, int(refused["Retry-After"]) > 86_000) == (429, True)
    assert (Event.objects.count(), Wallet.objects.get().loss_limit_cents) == (30, 111_00)
    assert player.post("me/time-out/", {"days": 1}).status_code == 200

    time_machine.move_to(timezone.now() + events.A_DAY)
    assert player.post("me/loss-limit/", {"amount_cents": 100_00}).status_code == 200


def test_a_limit_can_be_halved_however_many_changes_came_before(player):
    asked = [*range(130, 100, -1), 51, 50]
    sent = [player.post("me/loss-limit/", {"amount_cents": cents}) for cents in asked]
    assert [each.status_code for each in sent] == [200] * 30 + [429, 200]


def test_a_looser_limit_can_be_cancelled_however_many_changes_came_before(player):
    for cents in [*range(129, 100, -1), 500]:
        assert player.post("me/loss-limit/", {"amount_cents": cents}).status_code == 200
    player.client.post("/account/limits/", {"keep": "1"})
    assert not Wallet.objects.get().is_loosening


def test_a_time_out_can_be_asked_for_thirty_times_in_a_day(player):
    statuses = [player.post("me/time-out/", {"days": 1}).status_code for _ in range(32)]
    assert (statuses, Event.objects.count()) == ([200] * 30 + [429] * 2, 30)


def test_forms_and_operators_downloads_are_limited_for_each_person(
    player, operator, settings, monkeypatch
):
    settings.CASINO_API_RATE = (600, 60)
    monkeypatch.setattr(middleware, "FORMS_A_MINUTE", 2)
    monkeypatch.setattr(middleware.FormRateMiddleware, "counter", RateCounter())
    sent = [player.client.post("/account/", {"display_name": name}) for name in "ABC"]
    assert [each.status_code for each in sent] == [302, 302, 429]
    assert "You have sent a lot of forms" in sent[-1].text
    assert player.play("flush")["payout_cents"]
    player.client.post("/account/limits/", {"days": 1, "understood": "on"})
    assert Wallet.objects.get(player=player.user).is_timed_out
    assert player.client.post("/accounts/logout/").status_code == 302
    downloads = [operator.client.get("/admin/accounts/user/csv/") for _ in range(3)]
    assert [each.status_code for each in downloads] == [200, 200, 429]
