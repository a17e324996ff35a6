"""No answer, page, admin view or log shows a card or a seed early."""

import base64
import re

import pytest

from games.audit import services as audit_services
from games.engine import read_cards
from games.models import Seat
from tests.support.expected import DEALING_KEY, PLANTED
from tests.support.players import seed_of


@pytest.mark.parametrize(("known", "shown"), [("nothing", 5), ("dealer_does_not_qualify", 6)])
def test_an_open_hand_gives_nothing_away(player, operator, caplog, known, shown):
    caplog.set_level("DEBUG")
    row, hand = PLANTED[known], player.deal(known)
    waiting = bytes(Seat.objects.get().salt)
    report = audit_services.finish(audit_services.begin_today())
    pages = {
        player: [
            *(f"/api/v1/games/{row['game']}/", "/api/v1/hands/", f"/api/v1/hands/{hand['id']}/"),
            *(f"/{row['game']}/", "/hands/", f"/hands/{hand['id']}/"),
        ],
        operator: [
            *("/admin/games/hand/", f"/admin/games/hand/{hand['id']}/change/"),
            *("/admin/", "/admin/accounts/transfer/", "/admin/games/hand/csv/"),
            f"/admin/accounts/user/{player.user.pk}/change/",
            f"/admin/audit/report/{report.pk}/change/",
        ],
    }
    answers = [who.client.get(path) for who, paths in pages.items() for path in paths]
    assert {answer.status_code for answer in answers} == {200}
    seen = " ".join([str(hand), *(answer.getvalue().decode() for answer in answers), caplog.text])

    def is_seen(card):
        return bool(re.search(rf"""["'#]{card}["']|{card.name}""", seen))

    top = read_cards(row["top_ten"])
    assert all(map(is_seen, top[:shown]))
    assert not any(is_seen(card) for card in top[shown:] if not card.is_joker)
    salt = bytes.fromhex(row["salt"])
    for secret in (salt, seed_of(salt), waiting, seed_of(waiting), bytes.fromhex(DEALING_KEY)):
        for spelling in (secret.hex(), base64.b64encode(secret).decode()):
            assert spelling not in seen


@pytest.mark.parametrize("lookup", ["salt__gt", "salt__startswith", "player__password__startswith"])
def test_the_admin_cannot_be_asked_about_a_salt(player, operator, lookup):
    hand = player.deal("nothing")
    assert hand["id"] in operator.client.get("/admin/games/hand/", {lookup: "zz"}).text
