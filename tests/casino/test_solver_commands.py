import json
from fractions import Fraction

import pytest

from tests.support.expected import DECISIONS, RETURNS
from tests.support.site import casino

pytestmark = pytest.mark.slow


@pytest.fixture
def run(tmp_path):
    yield lambda *arguments, **more: casino(tmp_path / "data", *arguments, **more)
    assert not (tmp_path / "data").exists()


def test_analyze_prices_a_changed_table(run):
    changes = ["natural_royal_flush=800", "Five of a Kind = 50", "wild-royal-flush=100"]
    result = run("analyze", "Double_Joker", "--json", *(f"--pay={change}" for change in changes))
    answer, expected = json.loads(result.stdout), RETURNS["double_joker_best_play"][2]
    assert Fraction(answer["return"]) == Fraction(expected["return"])
    assert round(answer["variance"], 6) == expected["variance"]


def test_analyze_prints_a_table(run):
    assert "House edge: 5.224306%" in run("analyze", "caribbean-stud").stdout


def test_advise_reads_cards_as_typed(run):
    lines = run("advise", "double-joker", "--coins", "1", "jd,", "Q♦", "JH", "joker joker").stdout
    assert "* Hold Jd Jh X1 X2" in lines
    assert "576/49" in lines


def test_advise_answers_each_line_of_its_input(run):
    typed = "\ufeff" + "\r\n\r\n".join(f"{row['cards']}, {row['up']}" for row in DECISIONS)
    answers = map(json.loads, run("advise", "caribbean-stud", input=typed).stdout.splitlines())
    assert [answer["choices"][0]["action"] for answer in answers] == [r["best"] for r in DECISIONS]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["analyze", "roulette"], "GAME must be"),
        (["analyze", "double-joker", "--coins", "6"], "--coins"),
        (["analyze", "double-joker", "--pay", "pair=1"], "'pair' is not a row"),
        (["analyze", "double-joker", "--pay", "flush=4.5"], "whole number"),
        (
            ["advise", "caribbean-stud", "As Ks Qs Js Ts"],
            "6 cards, not 5. The dealer's up card comes last",
        ),
    ],
)
def test_bad_input_is_one_line(run, arguments, named):
    result = run(*arguments)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (2, "")
    assert named in line


def test_a_bad_line_is_named_and_the_rest_are_still_answered(run):
    result = run("advise", "double-joker", input="Zz\nAs Ks Qs Js Ts\n")
    bad, good = map(json.loads, result.stdout.splitlines())
    assert (result.returncode, result.stderr.strip()) == (2, bad["error"])
    assert bad["error"].startswith("Line 1: 'Zz' is not a card")
    assert good["category"] == "natural_royal_flush"
