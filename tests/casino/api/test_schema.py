import pytest
from django.core.management import call_command

from tests.support.players import MACHINE, STUD


def test_the_schema_is_valid_and_has_no_guesswork(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")
    assert "/api/v1/hands/{hand_id}/draw/" in (tmp_path / "schema.yaml").read_text()


@pytest.mark.parametrize(("game", "name"), [(MACHINE, "DrawPoker"), (STUD, "CaribbeanStud")])
def test_the_schema_lists_the_fields_that_are_really_sent(player, client, game, name):
    schemas = client.get("/api/schema/", {"format": "json"}).json()["components"]["schemas"]
    assert set(player.bet(game).json()) == set(schemas[f"{name}Receipt"]["properties"])
    assert set(player.get(f"games/{game}/").json()) == set(schemas[f"{name}Seat"]["properties"])
