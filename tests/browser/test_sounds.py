from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.sounds import EFFECTS, HIGHEST_PEAK_DBFS, KINDS, PILE_UPS, WINS, Studio
from tests.browser.games import PHONE, Machine, dealt
from tests.support.services import eventually

pytestmark = pytest.mark.slow

SPIES = """
window.devices = [];
window.AudioContext = class extends AudioContext {
  constructor() { super(); devices.push(this); }
};
window.buzzes = [];
navigator.vibrate = (pattern) => buzzes.push(pattern) > 0;
"""


@pytest.fixture(scope="module")
def studio(browser):
    with browser.new_context(**PHONE) as context:
        context.add_init_script(SPIES)
        yield Studio(context.new_page())


@pytest.fixture
def set_option(studio):
    script = "async (pair) => (await import('/js/options.js')).setOption(...pair)"
    yield lambda *pair: studio.page.evaluate(script, pair)
    studio.page.evaluate("localStorage.clear()")
    studio.page.emulate_media(reduced_motion="no-preference")


def buzzes(studio, script):
    return studio.page.evaluate(f"() => {{ sound.hush(); buzzes = []; {script}; return buzzes; }}")


def test_every_effect_is_brief_and_neither_faint_nor_loud(studio):
    for name, script in EFFECTS.items():
        recording = studio.render(script)
        assert -24 < recording.peak_dbfs < -6, name
        assert -40 < recording.rms_dbfs < -20, name
        assert 0.04 < recording.seconds < 0.9, name


def test_a_repeated_sound_is_not_the_same_twice(studio):
    first, second = (studio.render("sound.chip()").samples[:3000] for _ in range(2))
    assert np.corrcoef(first, second)[0, 1] < 0.9


@pytest.mark.parametrize("place", KINDS)
def test_a_larger_win_is_longer(studio, place):
    wins = [studio.render(script, place) for script in WINS.values()]
    assert [win.seconds for win in wins] == pytest.approx([0.4, 1, 2.5, 5, 8.5], rel=0.2)
    assert all(-30 < win.rms_dbfs < -18 for win in wins)


@pytest.mark.parametrize("place", KINDS)
def test_sounds_that_pile_up_do_not_clip(studio, place):
    for name, script in PILE_UPS.items():
        assert studio.render(script, place).peak_dbfs < HIGHEST_PEAK_DBFS, name


def test_a_hush_ends_the_music_and_the_coins_to_come(studio):
    royal = PILE_UPS["royal-with-coins"]
    assert studio.render(royal, a_second_later="sound.hush()").seconds < 1.3
    assert studio.render(royal, a_second_later="sound.hush(); sound.coin(1)").seconds > 2


def test_at_instant_speed_even_the_jackpot_is_short(studio, set_option):
    set_option("speed", "instant")
    assert studio.render("sound.win(5)").seconds < 1.2


def test_a_larger_win_vibrates_for_longer_and_a_loss_not_at_all(studio):
    lengths = [sum(*buzzes(studio, script)) for script in WINS.values()]
    assert all(shorter < longer for shorter, longer in pairwise(lengths))
    assert buzzes(studio, "sound.card(); sound.sweep()") == []
    assert buzzes(studio, "sound.win(4); sound.hush()")[-1] == 0
    assert buzzes(studio, "sound.chip(); sound.hush()") == [8]


@pytest.mark.parametrize("choice", [("muted", True), ("vibrate", False)])
def test_an_option_stops_the_vibration_at_once(studio, set_option, choice):
    buzzes(studio, "sound.win(5)")
    set_option(*choice)
    assert studio.page.evaluate("buzzes.at(-1)") == 0
    assert buzzes(studio, "sound.chip(); sound.win(3)") == []


def test_with_reduced_motion_nothing_vibrates(studio, set_option):
    studio.page.emulate_media(reduced_motion="reduce")
    assert buzzes(studio, "sound.chip(); sound.win(3)") == []


def test_nothing_sounds_or_vibrates_before_a_gesture(browser):
    # Playwright's own calls count as gestures, so the page is made like one that cannot tell.
    with browser.new_context(**PHONE) as context:
        context.add_init_script(f"{SPIES} delete Navigator.prototype.userActivation;")
        page = Studio(context.new_page()).page
        play = """async () => {
          sound.chip();
          await new Promise((resolve) => setTimeout(resolve, 20));
          return [devices.length, buzzes.length];
        }"""
        assert page.evaluate(play) == [0, 0]
        page.mouse.click(10, 10)
        assert page.evaluate(play) == [1, 1]


def test_a_phone_is_muted_at_once_and_may_turn_vibration_off(open_page, player):
    machine = Machine(page := open_page(player, **PHONE), player)
    page.add_init_script(SPIES)
    states = "devices.map((device) => device.state)"
    machine.open().press("Bet One")
    eventually(lambda: page.evaluate(states) == ["running"])
    machine.press("Mute")
    eventually(lambda: page.evaluate(states) == ["closed"])
    machine.press("Mute", "Options and help")
    eventually(lambda: page.evaluate(states) == ["closed", "running"])
    expect(page.get_by_role("checkbox", name="Vibrate")).to_be_checked()


def test_a_desktop_without_audio_plays_on_and_is_not_offered_vibration(machine):
    machine.page.add_init_script("delete window.AudioContext; delete window.OfflineAudioContext;")
    machine.open(dealt("full_house")).play_pat()
    expect(machine.credit).to_have_text("$1,005.00")
    machine.press("Options and help")
    expect(machine.page.get_by_label("Vibrate")).to_be_hidden()
