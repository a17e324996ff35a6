import io

import pytest
from django.test import Client
from PIL import Image

from accounts.services import closure
from games.sharing.models import SharedHand
from tests.support.players import Player


def share(player, hand, **form):
    player.client.post(f"/hands/{hand['id']}/share/", form)
    return next(
        (each.get_absolute_url() for each in SharedHand.objects.filter(hand=hand["id"])), None
    )


def statuses(link):
    token = link.split("/")[2]
    paths = link, f"{link}deal.png", f"/api/v1/shared/{token}/advice/"
    return {Client().get(path).status_code for path in paths}


@pytest.mark.parametrize(
    ("made", "asks"), [("flush", "What would you hold?"), ("push", "bet or fold")]
)
def test_a_shared_hand_shows_nothing_else_about_its_player(client, db, made, asks):
    player = Player("secret-name", display_name="Secret Display")
    hand = player.play(made)
    link = share(player, hand)
    text = client.get(link).text
    assert asks in text
    assert hand["server_seed"] in text
    for private in ("secret", "Secret", hand["id"], hand["dealt_at"][:10], "balance"):
        assert private not in text
    assert f'property="og:image" content="http://testserver{link}deal.png"' in text
    assert Image.open(io.BytesIO(client.get(f"{link}deal.png").content)).size == (1200, 630)


def test_a_link_ends_with_unsharing_and_with_the_account(player):
    hand = player.play("flush")
    first = share(player, hand)
    assert (share(player, hand), statuses(first)) == (first, {200})
    assert (share(player, hand, unshare=""), statuses(first)) == (None, {404})
    second = share(player, hand)
    assert (statuses(first), statuses(second)) == ({404}, {200})
    closure.close(player.user.pk)
    assert (statuses(second), SharedHand.objects.count()) == ({404}, 0)


def test_only_ones_own_settled_hand_can_be_shared(player):
    assert share(Player("other"), player.play("flush")) is None
    assert share(player, player.deal("nothing")) is None


@pytest.mark.parametrize("prefix", ["", "MyDogRex"])
def test_a_typed_seed_prefix_is_warned_of(player, prefix):
    hand = player.decide(player.bet(client_seed=prefix + "ab" * 16).json()).json()
    text = player.client.get(f"/hands/{hand['id']}/").text
    assert ("the text that you chose: <code>MyDogRex</code>" in text) == bool(prefix)
    assert ("text that you chose" in text) == bool(prefix)
