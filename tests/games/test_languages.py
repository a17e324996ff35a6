"""Each reader of the games gets their own language, and nobody else's."""

import asyncio
import json
import pickle
import re

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.utils import dateformat, translation

from core.charts import LineChart
from games.engine import CARIBBEAN_STUD, GAMES
from games.engine.phrases import Phrase, gettext_noop
from games.models import Hand
from games.sharing import preview, views
from games.sharing.models import SharedHand
from games.tables.events import streams
from games.tournaments import board
from games.tournaments.names import on_the_board
from games.translation import translated
from tests.support import services
from tests.support.players import MACHINE, STUD, Player
from tests.support.tables import Friends
from tests.support.tournaments import Hosted


def reading(player, language):
    player.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return player


def said(language, message, **values):
    """Give a message as its catalogue has it, so that a better wording breaks no test."""
    with translation.override(language):
        words = translation.gettext(message)
    assert (words == message) == (language == "en"), message
    return words % values


def test_every_label_and_card_of_the_engine_can_be_translated():
    for rules in GAMES.values():
        words = [*map(rules.label_of_ending, rules.labels), *(card.name for card in rules.deck)]
        assert {type(each) for each in words} == {Phrase}


def test_a_phrase_is_translated_with_its_values_even_after_a_job_has_passed_it_back():
    ending = pickle.loads(pickle.dumps(CARIBBEAN_STUD.label_of_ending("two_pairs")))
    with translation.override("es"):
        assert ending == "Wins with Two Pairs"
        assert translated(ending) == said("es", "Wins with %(hand)s", hand=said("es", "Two Pairs"))
        assert translated(ValueError(gettext_noop("%(n)s", n=1250))) == "1.250"
        assert translated("Two Pairs") == "Two Pairs"  # as a player might call themselves


def test_a_games_pages_name_its_hands_and_cards_in_the_readers_language(player):
    hand = reading(player, "es").play("two_pairs")
    paths = f"/hands/{hand['id']}/", "/hands/", "/trophies/", f"/{MACHINE}/", f"/{STUD}/rules/"
    for path in paths:
        page = player.client.get(path)
        assert said("es", "Two Pairs") in page.text, path
        assert not re.search("Two Pairs|Three of a Kind| of (clubs|hearts|spades)", page.text), path


def test_dates_and_percentages_are_written_in_the_readers_language(player):
    hand = Hand.objects.get(pk=reading(player, "de").play("flush")["id"])
    with translation.override("de"):
        written = dateformat.format(hand.dealt_at, said("de", "j M Y"))
    assert f"Double Joker, {written}<" in player.client.get("/").text
    assert re.search(r"<strong>\d\d,\d{4}\s%", player.client.get(f"/{MACHINE}/rules/").text)
    assert re.search(r"<strong>\d\d,\d\d\s%", player.client.get(f"/{STUD}/rules/").text)
    assert re.fullmatch(r"\d\d\.\d\d%", player.get(f"games/{STUD}/jackpot/").json()["percent"])


def test_a_chart_has_the_same_geometry_in_every_language():
    def drawn(language):
        chart = LineChart(range(4), {"net": [0, 700, 2900, 100]}, [0, 0, 0, 0], [1, 2, 3, 4])
        with translation.override(language):
            svg = render_to_string("parts/line_chart.html", {"chart": chart})
        return re.findall(r'="([^"]*)"', svg)

    assert "33.33%" in drawn("en")
    assert drawn("de") == drawn("en")


@pytest.mark.parametrize(
    ("wrong", "message", "values"),
    [
        ({"coins": 9}, "Ensure this value is less than or equal to {max_value}.", {}),
        ({"coin_cents": 7}, "A coin is worth 25, 50, 100 or 500 cents.", {}),
        ({"shuffle_version": 9}, "This site now deals version %(version)s.", {"version": 1}),
    ],
)
def test_a_refused_bet_is_explained_in_each_players_language(player, wrong, message, values):
    for language in ("de", "en", "es"):
        expected = said(language, message, **values).format(max_value=5)
        errors = reading(player, language).bet(**wrong).json()["errors"]
        assert errors == {field: [expected] for field in wrong}


def test_exports_and_a_hands_json_are_the_same_in_every_language(player):
    hand = reading(player, "de").play("flush")
    player.play("player_wins")
    for path in ("hands/export.csv", "hands/export.json", f"hands/{hand['id']}/"):
        english, german = (reading(player, each).get(path) for each in ("en", "de"))
        assert (english.status_code, english.getvalue()) == (200, german.getvalue())


def test_two_people_at_one_table_each_read_their_own(committed_db):
    languages = "de", "es"
    table = Friends([reading(Player(f"friend-{each}"), each) for each in languages])
    opened = [player.get(f"tables/{table.code}/events/") for player in table]
    table.row.places.update(refusal="seed_missing")
    assert table.post(table.players[0], "reactions", {"reaction": "wow"}).status_code == 200

    async def next_events():
        followed = [stream.later() for stream in opened]
        events = await asyncio.wait_for(asyncio.gather(*map(anext, followed)), 20)
        for each in followed:
            await each.aclose()
        await streams._watching
        return [json.loads(event.removeprefix(b"data: ")) for event in events]

    pushed = services.run_async(next_events())
    streams._thread.submit(int).result()  # its connection has closed
    for language, player, event in zip(languages, table, pushed, strict=True):
        names = [said(language, "Player %(number)s", number=seat) for seat in (1, 2)]
        reason = said(language, "Your seed did not reach the table in time.")
        for seen in (event, table.seen_by(player)):
            assert [seat["name"] for seat in seen["seats"]] == names
            assert seen["your_refusal"]["detail"] == reason


def test_one_board_is_read_in_each_language_and_its_host_reads_english(operator, monkeypatch):
    monkeypatch.setattr(board, "CROWD", 1)  # so that all who ask share one board
    night = Hosted(reading(operator, "de"), hands=1)
    (entrant,) = night.entrants(1)
    entrant.play("five_of_a_kind")
    night.state()
    for language in ("es", "en"):
        seen = reading(entrant, language).get(f"tournaments/{night.code}/").json()
        names = {seen[part][0]["name"] for part in ("standings", "skill", "big_hands")}
        assert names == {said(language, "Player %(number)s", number=1)}
        assert seen["big_hands"][0]["title"] == said(language, "Five of a Kind")
    assert "<bdi>Player 1</bdi>" in night.page().text


def test_a_name_that_looks_like_an_unnamed_player_in_another_language_gets_its_number():
    unnamed = said("de", "Player %(number)s", number=1)
    disguised = unnamed.replace("1", "l")
    with translation.override("de"):
        shown = [*map(translated, on_the_board({1: "", 2: disguised}).values())]
    assert shown == [unnamed, f"{disguised} (2)"]
    assert on_the_board({1: "", 2: disguised})[2] == f"{disguised} (2)"


def test_a_shared_hands_picture_is_in_english_only_if_the_font_lacks_a_letter(player, monkeypatch):
    def picture(language):
        return Client(HTTP_ACCEPT_LANGUAGE=language).get(f"{link}deal.png").content

    player.client.post(f"/hands/{player.play('flush')['id']}/share/")
    link = SharedHand.objects.get().get_absolute_url()
    assert [preview.can_write(text, views.FONT) for text in ("¿Qué? Würde", "Жук")] == [True, False]
    assert picture("es") != picture("en")
    monkeypatch.setattr(views, "can_write", lambda text, font: False)
    assert picture("es") == picture("en")
