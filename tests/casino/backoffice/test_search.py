"""Finding people by the names that an operator knows them by."""

import pytest

from tests.support.players import Guest, Player, rows_of

LOG, PLAYERS = "/admin/games/hand/", "/admin/accounts/user/"


def found(operator, text):
    return {user.pk for user, _ in operator.client.get(PLAYERS, {"q": text}).context["players"]}


def whose_hands(operator, text):
    return {hand.player_id for hand in operator.client.get(LOG, {"q": text}).context["page"].rows}


def test_a_member_does_not_hide_a_guest_of_the_same_name(operator):
    member, guest, longer = Player("sam"), Guest(name="Sam"), Guest(name="Samira")
    for each in (member, guest, longer):
        each.decide(each.bet().json())
    assert found(operator, "Sam") == {member.user.pk, guest.user.pk, longer.user.pk}
    assert whose_hands(operator, "Sam") == {member.user.pk, guest.user.pk}
    assert "players with similar names" in operator.client.get(LOG, {"q": "Sam"}).text
    assert "players with similar names" not in operator.client.get(LOG, {"q": "Samira"}).text
    assert whose_hands(operator, guest.user.username) == {guest.user.pk}

    page = operator.client.get(f"{member.admin_url}change/").text
    assert f'{LOG}?q=%23{member.user.pk}">All their hands' in page
    assert whose_hands(operator, f"#{member.user.pk}") == {member.user.pk}


@pytest.mark.parametrize("text", ["élodie", "Elodie", "ÉLODIE", "E\u0301lodie", "lodi"])
def test_a_name_is_found_in_any_case_and_without_its_accents(operator, text):
    accented, plain, _ = Guest(name="Élodie"), Guest(name="Elodie"), Guest(name="Éloïse")
    accented.decide(accented.bet().json())
    assert found(operator, text) == {accented.user.pk, plain.user.pk}
    assert whose_hands(operator, text) == {accented.user.pk}


def test_every_list_shows_a_guests_name(operator):
    guest = Guest(name="Élodie")
    hand = guest.play("natural_royal_flush")
    guest.limit(50_00)
    lists = LOG, "/admin/accounts/transfer/"
    for path in (*lists, f"{LOG}{hand['id']}/change/", "/admin/", "/admin/reviews/"):
        assert "<bdi>Élodie</bdi>" in operator.client.get(path).text, path
    for path in lists:
        assert rows_of(operator.client.get(f"{path}csv/"))[-1]["display_name"] == "Élodie"
