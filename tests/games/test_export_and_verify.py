import csv
import io
import json
import tracemalloc

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from core import guards, paging
from games import play
from games.kinds import ended_hands, own_hands_as_json
from games.models import Hand
from tests.support.players import MACHINE, STUD, Player
from tests.support.side_bets import side_bet
from tests.support.site import casino

TOTALS = ("total_stake_cents", "total_payout_cents")


@pytest.fixture
def exports(player, monkeypatch):
    """Five ended hands, as each format, read in several chunks."""
    monkeypatch.setattr(paging, "CHUNK", 2)
    player.play("natural_royal_flush")
    player.play("player_wins")
    player.decide(player.bet(client_seed="007").json(), hold=[])
    player.decide(player.bet(client_seed="1e5").json(), hold=[3])
    player.decide(player.bet(STUD, client_seed="Mar1").json(), "fold")
    player.deal("push")
    Player("stranger").play("flush")
    return {
        kind: player.get(f"hands/export.{kind}").getvalue().decode() for kind in ("json", "csv")
    }


@pytest.fixture
def verify(tmp_path, capsys):
    def verify(content):
        (tmp_path / "hands").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        try:
            call_command("verify", str(tmp_path / "hands"), json=True)
        except SystemExit as exit_:
            assert exit_.code == 1  # noqa: PT017
        answer = json.loads(capsys.readouterr().out)
        return answer["hands"], answer["failed"]

    return verify


def resaved(text, change=lambda rows: rows, **dialect):
    output = io.StringIO()
    csv.writer(output, **dialect).writerows(change(list(csv.reader(io.StringIO(text)))))
    return output.getvalue()


def with_cell(text, column, value):
    def change(rows):
        rows[1][rows[0].index(column)] = value
        return rows

    return resaved(text, change)


def test_the_export_is_the_players_own_ended_hands_as_the_api_gives_them(player, exports):
    listed = player.get("hands/").json()["results"]
    assert json.loads(exports["json"]) == [hand for hand in listed[::-1] if hand["state"] != "open"]


def test_hands_of_one_instant_are_not_lost_between_chunks(player, exports):
    guards.remove()
    Hand.objects.update(dealt_at=timezone.now())
    assert len(json.loads(player.get("hands/export.json").getvalue())) == 5


def test_seeds_that_look_like_numbers_or_dates_are_kept_as_text(exports):
    seeds = [row["client_seed"] for row in csv.DictReader(io.StringIO(exports["csv"]))]
    assert seeds == ["s747994", "s1", "'007", "'1e5", "'Mar1"]


@pytest.mark.slow
def test_both_formats_verify_with_no_data_folder(exports, tmp_path):
    for kind, text in exports.items():
        (tmp_path / kind).write_text(text)
        result = casino(tmp_path / "data", "verify", str(tmp_path / kind))
        assert (result.returncode, result.stdout) == (
            0,
            "5 hands checked: none failed.\n",
        )
    assert not (tmp_path / "data").exists()


def test_the_csv_verifies_after_a_spreadsheet_has_saved_it(exports, verify):
    def rearranged(rows):
        header, *hands = (row[::-1] for row in rows)
        return [
            ["My hands"],
            [],
            [name.upper() for name in header],
            hands[0],
            [""] * 22,
            *hands[1:],
            [],
        ]

    text = exports["csv"]
    for saved in (
        resaved(text, rearranged, delimiter=";").encode("utf-8-sig"),
        resaved(text, delimiter="\t").encode("utf-16"),
        resaved(text, lineterminator="\r", quoting=csv.QUOTE_ALL),
        text.replace(",'", ","),
        text + text,
        text + "Total,,,,,,,,,2500,75000\r\n",
        with_cell(text, "payout_cents", "75,000"),
        with_cell(text, "dealt_at", "25/12/2026 07:00"),
    ):
        assert verify(saved) == (5, [])


def test_a_changed_hand_is_named(exports, verify):
    hands = json.loads(exports["json"])
    for field, value in [
        ("payout_cents", 750_01),
        ("server_seed", "00" * 32),
        ("hold", [0]),
        ("coins", 4),
    ]:
        assert verify(json.dumps([hands[0] | {field: value}, *hands[1:]])) == (5, [hands[0]["id"]])
    assert verify(with_cell(exports["csv"], "cards", "As Ks Qs Js Ts")) == (5, [hands[0]["id"]])


@pytest.mark.parametrize("retype", [float, str, lambda number: f" {number}.0"])
def test_numbers_that_another_program_retyped_are_read(exports, verify, retype):
    retyped = json.loads(exports["json"], parse_int=lambda text: retype(int(text)))
    assert verify(json.dumps(retyped)) == (5, [])


@pytest.mark.parametrize(
    "change", [{"hold": [0.5]}, {"payout_cents": "lots"}, {"coins": True}, {"client_seed": 7}]
)
def test_a_value_that_cannot_be_read_is_damage_and_no_finding(exports, verify, change):
    with pytest.raises(CommandError, match=f"{next(iter(change))} cannot be") as refusal:
        verify(json.dumps([json.loads(exports["json"])[0] | change]))
    assert refusal.value.returncode == 2


def test_a_win_rewritten_as_void_fails(exports, verify):
    win = json.loads(exports["json"])[1]
    void = win | {"state": "void", "payout_cents": 15_00, "total_payout_cents": 15_00}
    assert verify(json.dumps([void])) == (1, [win["id"]])
    assert verify(json.dumps([void | {"outcome": None, "server_seed": None}])) == (1, [])


def test_damage_is_named(exports, verify):
    text = exports["csv"]
    for damaged, named in [
        (exports["json"][:-200], "broken or cut short"),
        ("[5]", "Hand 1 is not a hand"),
        ('[{"id": "a", "cards": 5}]', "Hand 1: cards cannot be 5"),
        ("", "neither JSON nor CSV"),
        (b"PK\x03\x04", "Save the sheet as CSV"),
        (text.replace("server_seed", "seed"), "Line 2 has no server_seed"),
        (text[:-150], "Line 6: pay_table"),
        (with_cell(text, "client_seed", "1.23457E+31"), "Line 2: client_seed .* by a spreadsheet"),
        (with_cell(text, "payout_cents", "750.5"), "Line 2: payout_cents .* not a whole number"),
    ]:
        with pytest.raises(CommandError, match=named) as refusal:
            verify(damaged)
        assert refusal.value.returncode == 2


def without(text, *names):
    def change(rows):
        kept = [at for at, name in enumerate(rows[0]) if name not in names]
        return [[row[at] for at in kept] for row in rows]

    return resaved(text, change)


@pytest.fixture
def later_hands(player):
    """The CSV of a hand with a side prize, and of one on three lines."""
    player.decide(side_bet(player, "flush"))
    player.decide(player.bet(lines=3).json())
    return player.get("hands/export.csv").getvalue().decode()


def test_a_deleted_column_is_named_unless_it_proves_nothing(player, later_hands, verify):
    harmless = {"dealt_at", "ended_at", "finished_by_house", "table_round", *TOTALS}
    hands = json.loads(player.get("hands/export.json").getvalue())
    for name in later_hands.partition("\r")[0].split(","):
        as_json = json.dumps([{key: hand[key] for key in hand.keys() - {name}} for hand in hands])
        for content in (without(later_hands, name), as_json):
            if name in harmless:
                assert verify(content) == (2, [])
                continue
            with pytest.raises(CommandError, match=rf"has no (column )?{name}\b") as refusal:
                verify(content)
            assert refusal.value.returncode == 2


def test_an_export_cut_down_to_the_first_releases_columns_says_what_is_missing(
    later_hands, verify, tmp_path, capsys
):
    cut_down = without(later_hands, "lines", "draws", "side_bet", *TOTALS)
    with pytest.raises(CommandError, match="Line 3 has no lines"):
        verify(cut_down)
    (tmp_path / "stud.csv").write_text(resaved(cut_down, lambda rows: rows[:2]))
    call_command("verify", str(tmp_path / "stud.csv"))
    assert "no side bet was checked, in 1 hand of Stud" in capsys.readouterr().err


def test_an_emptied_side_bet_or_a_changed_total_fails(later_hands, verify):
    for column, value in [("side_bet", ""), ("total_payout_cents", "1"), (TOTALS[0], "1")]:
        assert len(verify(with_cell(later_hands, column, value))[1]) == 1


def test_no_hands_make_an_empty_export_that_verifies(player, verify):
    for kind in ("json", "csv"):
        assert verify(player.get(f"hands/export.{kind}").getvalue()) == (0, [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "filler"),
    [(b"", b"\0"), (b"", b"a,b,c\n"), (b"", b"["), (b'["', b"x"), (b'{"rows": [', b"[1], ")],
)
def test_a_huge_file_that_is_no_export_is_refused_without_being_read(tmp_path, start, filler):
    with (tmp_path / "huge").open("wb") as file:
        file.write(start + filler * (4_000_000 // len(filler)))
        file.truncate(400_000_000)
    tracemalloc.start()
    with pytest.raises(CommandError, match=r"too long|too deeply|neither JSON nor CSV") as refusal:
        call_command("verify", str(tmp_path / "huge"))
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (refusal.value.returncode, peak_bytes < 60_000_000) == (2, True)


@pytest.mark.slow
def test_an_export_may_be_far_longer_than_any_one_hand(exports, verify):
    hands = json.loads(exports["json"]) * 400
    everything = {"account": {}, "transfers": hands, "hands": hands}
    for content in (json.dumps(hands), json.dumps(everything), exports["csv"] * 400):
        assert len(content) > 1_000_000
        assert verify(content) == (5, [])


def test_every_kind_of_hand_is_exported_just_as_the_api_gives_it(db):
    call_command("simulate", "--hands", "600", "--players", "6", "--seed", "3")
    player = Player()
    for game in (MACHINE, STUD):
        play.void(player.user.pk, player.bet(game).json()["id"])
    hands = Hand.objects.order_by("player", "dealt_at")
    assert hands.filter(lines__gt=1).exists()
    assert hands.filter(side_bet__isnull=False).exists()
    players = sorted({hand.player_id for hand in hands})
    exported = [hand for pk in players for chunk in ended_hands(pk) for hand in chunk]
    given = [hand for pk in players for hand in own_hands_as_json([*hands.filter(player=pk)])]
    assert [*map(json.dumps, exported)] == [*map(json.dumps, given)]
