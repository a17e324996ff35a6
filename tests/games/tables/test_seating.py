from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.services import closure, names
from games.tables import clock
from games.tables.models import Place, Table
from tests.support.players import Player
from tests.support.tables import Friends, time_runs_out

pytestmark = pytest.mark.django_db


def code_of(answer):
    return answer.status_code, answer.json().get("code")


def seats(friends):
    return {seat["seat"]: seat["name"] for seat in friends.seen_by()["seats"]}


def earlier(field, **by):
    Place.objects.update(**{field: timezone.now() - timedelta(**by)})


def test_opening_again_gives_the_table_that_one_still_sits_at(player):
    first, again = player.post("tables/"), player.post("tables/")
    assert (first.status_code, again.status_code, first.json()["your_seat"]) == (201, 200, 1)
    code = first.json()["code"]
    assert again.json()["code"] == code
    player.post(f"tables/{code}/leave/")
    assert player.post("tables/").json()["code"] != code


def test_a_player_opens_at_most_thirty_tables_a_day(player):
    for _ in range(30):
        player.post(f"tables/{player.post('tables/').json()['code']}/leave/")
    assert code_of(player.post("tables/")) == (429, "throttled")


def test_a_seventh_watches_and_takes_the_lowest_free_seat(player):
    friends = Friends(6)
    assert code_of(friends.sit(player)) == (409, "table_full")
    assert friends.seen_by(player)["your_seat"] is None
    assert code_of(friends.ante(player)) == (409, "not_seated")
    friends.post(friends.players[4], "leave"), friends.post(friends.players[2], "leave")
    assert [friends.sit(player).json()["your_seat"] for _ in "12"] == [3, 3]


def test_a_player_sits_at_one_table_and_keeps_it_if_the_other_is_full():
    here, there, full = Friends(2), Friends(1, "other"), Friends(6, "crowd")
    mover = here.players[1]
    assert full.sit(mover).status_code == 409
    assert [*seats(here)] == [1, 2]
    there.sit(mover)
    assert ([*seats(here)], [*seats(there)]) == ([1], [1, 2])
    assert mover.post("tables/").status_code == 201
    assert [*seats(there)] == [1]


def test_names_are_display_names_that_cannot_be_mistaken_and_never_sign_in_names():
    friends = Friends(3)
    for player in friends.players[1:]:
        friends.post(player, "seats", {"name": "Sam"})
    assert seats(friends) == {1: "Player 1", 2: "Sam (2)", 3: "Sam (3)"}
    assert friends.post(friends.players[0], "seats", {"name": "Player 4"}).status_code == 400


def test_two_missed_rounds_make_a_seat_away_until_its_player_acts():
    friends = Friends(2)
    present, absent = friends
    for is_away in (False, True):
        friends.ante(present)
        assert friends.round["stage"] == "antes"
        time_runs_out()
        friends.send_seed(present), friends.decide(present)
        assert friends.seen_by()["seats"][1]["is_away"] is is_away
    assert friends.ante(present).json()["round"]["stage"] == "seeds"
    assert friends.sit(absent).json()["seats"][1]["is_away"] is False


def test_ten_minutes_without_an_ante_free_a_seat():
    friends = Friends(2)
    earlier("active_at", minutes=9, seconds=50)
    clock.tick()
    assert [*seats(friends)] == [1, 2]
    earlier("active_at", minutes=10)
    friends.ante(friends.players[1])
    clock.tick()
    assert [*seats(friends)] == [2]
    assert friends.round["stage"] == "seeds"


def test_an_empty_table_costs_nothing_and_its_link_still_works():
    friends = Friends(2)
    friends.play()
    earlier("active_at", days=7), earlier("played_at", days=7)
    clock.tick()
    with CaptureQueriesContext(connection) as queries:
        clock.tick()
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert seats(friends) == {}
    assert [friends.sit(each).json()["seats"][-1]["net_cents"] for each in friends] == [0, 0]
    assert friends.play()["number"] == 2


def test_an_open_hand_stays_open_when_its_player_leaves(player):
    friends = Friends(2)
    stayer, leaver = friends
    friends.deal()
    assert friends.post(leaver, "leave").json()["round"]["your_hand"]["state"] == "open"
    assert friends.sit(player).json()["seats"][1]["ante_cents"] is None
    assert friends.hand_of(player) is None
    assert friends.decide(stayer).json()["state"] == "open"
    assert friends.decide(leaver).json()["state"] == "settled"
    assert friends.seen_by(player)["seats"][1]["net_cents"] == 0


def test_a_player_who_leaves_before_the_deal_is_not_waited_for_and_pays_nothing():
    friends = Friends(3)
    first, second, third = friends
    friends.ante(first), friends.ante(second)
    assert friends.post(third, "leave").json()["round"]["stage"] == "seeds"
    friends.send_seed(first)
    dealt = friends.post(second, "leave").json()["round"]
    assert (dealt["stage"], dealt["left_out"]) == ("decisions", [2])
    assert second.balance_cents == 1000_00


def test_only_the_host_sends_away_and_it_is_for_good(player):
    friends = Friends(3)
    host, unwelcome, other = friends
    own, theirs, _ = ({"id": seat["id"]} for seat in friends.seen_by()["seats"])
    assert code_of(friends.post(other, "send-away", theirs)) == (403, "not_the_host")
    assert code_of(friends.post(host, "send-away", own)) == (400, "invalid")
    friends.post(host, "send-away", theirs)
    friends.sit(player)
    assert friends.post(host, "send-away", theirs).status_code == 200
    assert friends.seen_by(player)["your_seat"] == 2
    assert code_of(friends.sit(unwelcome)) == (403, "sent_away")


def test_a_table_is_in_the_lobby_only_while_its_host_has_listed_it_and_someone_sits_there(player):
    friends = Friends(2)
    host, guest = friends

    def is_listed(client=player.client):
        return friends.code in client.get("/").text

    assert not is_listed()
    assert code_of(friends.post(guest, "listing", {"is_listed": True})) == (403, "not_the_host")
    friends.post(host, "listing", {"is_listed": True})
    assert is_listed()
    assert not is_listed(Client())
    friends.post(host, "leave"), friends.post(guest, "leave"), friends.sit(guest)
    assert not is_listed()


def test_reactions_are_fixed_and_come_within_a_rate(player):
    friends = Friends(1)
    (host,) = friends

    def react(reaction, who=host):
        return friends.post(who, "reactions", {"reaction": reaction})

    assert code_of(react("<b>hi</b>")) == (400, "invalid")
    assert code_of(react("wow", player)) == (409, "not_seated")
    assert [react("wow").json()["seats"][0]["reaction"] for _ in "12"] == ["wow", "wow"]
    assert code_of(react("ouch")) == (429, "throttled")
    earlier("reacted_at", seconds=6)
    assert friends.seen_by()["seats"][0]["reaction"] is None
    assert react("ouch").status_code == 200


def test_a_closed_account_loses_its_seat_and_its_name(django_capture_on_commit_callbacks):
    friends = Friends(2)
    leaver = friends.players[1]
    names.rename(leaver.user.pk, "Robin")
    assert friends.play()["hands"][1]["name"] == "Robin"
    with django_capture_on_commit_callbacks(execute=True):
        closure.close(leaver.user.pk)
    assert [*seats(friends)] == [1]
    assert "Robin" not in str(friends.seen_by())


def test_a_visitor_goes_from_the_link_to_a_seat_as_a_guest(client):
    friends = Friends(1)
    link = f"/table/{friends.code}/"
    assert "Take a seat" in client.get(link).text
    assert client.post(link, {"name": "Robin"}).url == link
    assert seats(friends) == {1: "Player 1", 2: "Robin"}


def test_on_a_private_site_a_visitor_signs_in_first(client, settings):
    settings.CASINO_GUESTS = False
    link = f"/table/{Friends(1).code}/"
    for path in (link, "/table/"):
        assert client.get(path).url == client.post(path).url == f"/accounts/login/?next={path}"
    assert client.get(f"/api/v1/tables/{Table.objects.get().code}/").status_code == 401


def test_someone_in_a_time_out_gets_no_seat():
    friends, resting = Friends(1), Player("resting")
    resting.post("me/time-out/", {"days": 1})
    assert code_of(friends.sit(resting)) == code_of(resting.post("tables/")) == (403, "timed_out")


def test_the_table_gives_its_link_at_the_sites_public_address_with_a_qr_code(db, settings):
    settings.CASINO_URL, friends = "https://casino.example.org", Friends(1)
    page = friends.players[0].client.get(f"/table/{friends.code}/").text
    assert f"https://casino.example.org/table/{friends.code}/" in page
    assert "A QR code of this table’s link" in page
