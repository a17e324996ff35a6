import re
from datetime import UTC, datetime

import pytest

from core import guards, paging
from games import filters as game_filters
from games.audit import services as audit_services
from games.audit.models import Report
from games.models import Hand
from tests.support.audits import send_due
from tests.support.players import STUD, Player, rows_of

LOG = "/admin/games/hand/"


def listed(operator, path=LOG, **query):
    return re.findall(r"/hand/([-0-9a-f]+)/change/", operator.client.get(path, query).text)


@pytest.mark.parametrize("path", [LOG, "/admin/accounts/transfer/"])
def test_hands_and_transfers_are_found_by_player_or_hand(player, operator, path):
    mine, _ = player.play("flush"), Player("stranger").play("straight")
    for term in (
        *(" PLAYER ", "Player@example.org", "laye", f"#{player.user.pk}", mine["commitment"]),
        *(mine["id"].upper()[-12:], f"https://example.org/hands/{mine['id']}/"),
    ):
        assert set(listed(operator, path, q=term)) == {mine["id"]}, term


def test_a_search_of_several_players_pages_through_all_their_hands_in_order(operator, monkeypatch):
    monkeypatch.setattr(paging, "PAGE", 2)
    guests, stranger = [Player(f"guest{n}") for n in range(5)], Player("stranger")
    hands = []
    for number in (0, 1, 2, 3, 4, 4, 4, 4, 0, 1):
        hands.insert(0, guests[number].decide(guests[number].bet().json()).json()["id"])
        stranger.decide(stranger.bet().json())
    found = listed(operator, q="guest")
    while more := listed(operator, q="guest", before=found[-1]):
        assert len(more) == 2
        found += more
    assert found == hands


def test_hands_are_found_by_time_game_outcome_and_size(player, operator, time_machine):
    def at(hour, known):
        time_machine.move_to(datetime.now(UTC).replace(hour=hour, minute=0))
        return player.play(known)["id"]

    flush, royal, stud = at(18, "flush"), at(20, "natural_royal_flush"), at(21, "dealer_wins")
    still_open = player.deal("nothing")["id"]
    assert listed(operator) == [still_open, stud, royal, flush]
    assert listed(operator, around=f"{datetime.now(UTC):%F}T20:30") == [stud, royal]
    assert listed(operator, game=STUD) == listed(operator, outcome="dealer_wins") == [stud]
    assert listed(operator, paid="$5") == listed(operator, result="won") == [royal, flush]
    assert listed(operator, paid="5.01") == [royal]
    assert listed(operator, result="open", since=f"{datetime.now(UTC):%F}") == [still_open]
    assert len(rows_of(operator.client.get(f"{LOG}csv/"))) == 4


def test_pages_and_downloads_miss_no_row_of_the_same_moment(
    player, operator, time_machine, monkeypatch
):
    time_machine.move_to(datetime.now(UTC), tick=False)
    ids = sorted(player.decide(player.bet().json()).json()["id"] for _ in range(5))
    monkeypatch.setattr(paging, "PAGE", 3)
    monkeypatch.setattr(paging, "CHUNK", 2)
    assert listed(operator) + listed(operator, before=ids[2]) == ids[::-1]
    assert f"?before={ids[2]}" in operator.client.get(LOG).text
    assert [row["id"] for row in rows_of(operator.client.get(f"{LOG}csv/"))] == ids


@pytest.mark.parametrize(
    "query",
    [
        {"since": "soon"},
        {"since": "2027-01-02", "until": "2027-01-01"},
        {"paid": "1.250"},
        {"q": "\0"},
        {"around": "9999-12-31T23:59"},
    ],
)
def test_a_filter_that_cannot_be_read_lists_and_downloads_nothing(player, operator, query):
    hand = player.play("flush")
    for path in (LOG, f"{LOG}csv/"):
        page = operator.client.get(path, query, follow=True).text
        assert "errorlist" in page
        assert hand["id"] not in page


@pytest.mark.parametrize(
    ("download", "its_page"),
    [
        ("/account/statement.csv", "/account/statement/"),
        ("/admin/payouts/csv/", "/admin/payouts/"),
        (f"{LOG}csv/", LOG),
    ],
)
def test_a_download_with_a_bad_filter_goes_back_to_its_page(operator, download, its_page):
    """Drawn at the download's address, the page's Filter button would fetch a file."""
    assert operator.client.get(download, {"since": "soon"}).url == f"{its_page}?since=soon"


def test_what_people_typed_stays_text_in_a_page_and_a_spreadsheet(operator):
    player, reason = Player("007"), '=HYPERLINK("x") <b>é</b>'
    assert "&lt;b&gt;é" in operator.look_after(player, "suspend", reason=reason)
    download = operator.client.get("/admin/accounts/event/csv/", {"action": "suspended"})
    assert download.streaming
    (row,) = rows_of(download)
    assert (row["actor"], row["player"], row["reason"]) == ("operator", "'007", f"'{reason}")


def test_history_by_win_pages_through_many_equal_results(player, monkeypatch):
    monkeypatch.setattr(game_filters, "PAGE_SIZE", 2)
    hands = [player.decide(player.bet().json()).json() for _ in range(6)]
    hands += [player.play(made) for made in ("flush", "dealer_wins")]
    player.deal("push")
    found, link = [], "/hands/?sort=win"
    while link:
        shown = player.client.get(link).context
        found, link = found + [hand.total.net_cents for hand in shown["hands"]], shown["older"]
    assert found == sorted((h["payout_cents"] - h["stake_cents"] for h in hands), reverse=True)


def test_a_hands_page_replays_it_afresh(player, operator):
    hand = player.decide(player.deal("four_of_a_kind"), hold=[]).json()
    page = operator.client.get(f"{LOG}{hand['id']}/change/").text
    for words in ("Dealt again from its seeds", "Best play", "$1,000.00", "$998.75"):
        assert words in page
    guards.remove()
    Hand.objects.update(payout_cents=1, dealt="As As")
    page = operator.client.get(f"{LOG}{hand['id']}/change/").text
    assert "does not match its seeds" in page
    assert "do not follow from the seeds" in page


def test_today_is_audited_mailed_found_and_mailed_again(player, operator, smtp):
    player.play("flush")
    answer = operator.client.post("/admin/audit/report/today/", follow=True)
    path = answer.request["PATH_INFO"]
    assert (answer["Refresh"], "with the workers" in answer.text) == (f"3; url={path}", True)
    assert operator.client.post("/admin/audit/report/today/").url == path  # and no second audit
    audit_services.finish(Report.objects.get())
    page = operator.client.get(path).text
    assert ("Being sent" in page, smtp.mails) == (True, [])  # no request waits for the mail server
    send_due()
    (mail,), report = smtp.mails, Report.objects.get()
    assert "Refresh" not in operator.client.get(path)
    assert mail["To"] == "operator@example.org"
    assert mail["Subject"].endswith("(provisional): clean")
    assert mail["Subject"] in page
    assert "1 hand" in operator.client.get(f"/admin/audit/report/{report.pk}/mail/").text
    for term, is_found in [(str(report.date), True), ("1999", False)]:
        page = operator.client.get("/admin/audit/report/", {"q": term}).text
        assert ("clean</strong>" in page) is is_found
    operator.client.post(f"/admin/audit/report/{report.pk}/send/")
    send_due()
    assert [each["Subject"] for each in smtp.mails] == [mail["Subject"]] * 2
