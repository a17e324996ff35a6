from games.payouts import pricing, services
from games.payouts.models import Pricing
from tests.support.players import MACHINE


def test_operators_are_told_of_a_table_that_cannot_be_priced(player, operator, monkeypatch, caplog):
    player.play("flush")
    services.store_prices()
    Pricing.objects.filter(pay_table__game=MACHINE).delete()
    pricing._solve.cache_clear()
    with monkeypatch.context() as patch:
        patch.setattr(pricing, "LIMITS", pricing.LIMITS._replace(megabytes=1))
        services.store_prices()
        assert "was not priced, and will be tried again: price_table needed over" in caplog.text
        assert "could not be worked out" in operator.client.get("/admin/").text
    services.store_prices()
    assert "could not be worked out" not in operator.client.get("/admin/").text
