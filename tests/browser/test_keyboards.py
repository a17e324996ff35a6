"""Which button a key presses, on keyboards from around the world."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

ALT, CONTROL, SHIFT = 1, 2, 8

# Each row has the keyboard, what the key types, its position, its modifiers and its shortcut.
AT_THE_TABLE = [
    ("Caps Lock", "F", "KeyF", 0, "F"),
    ("Russian", "а", "KeyF", 0, "F"),  # noqa: RUF001
    ("Russian, Caps Lock", "И", "KeyB", 0, "B"),
    ("Greek", "φ", "KeyF", 0, "F"),
    ("Hebrew", "כ", "KeyF", 0, "F"),
    ("Arabic, two letters on one key", "لا", "KeyB", 0, "B"),
    ("Thai, a vowel mark", "\u0e34", "KeyB", 0, "B"),
    ("Korean", "ㄹ", "KeyF", 0, "F"),
    ("an input method", "Process", "KeyF", 0, "F"),
    ("Dvorak's F", "f", "KeyY", 0, "F"),
    ("Dvorak's U", "u", "KeyF", 0, None),
    ("Colemak's B", "b", "KeyB", 0, "B"),
    ("Colemak's F", "f", "KeyE", 0, "F"),
    ("Turkish F's F", "f", "KeyQ", 0, "F"),
    ("Turkish F's Ç", "ç", "KeyB", 0, None),
    ("a dead key", "Dead", "KeyF", 0, None),
    ("Russian, Ctrl+F", "а", "KeyF", CONTROL, None),  # noqa: RUF001
    ("AltGr as Ctrl and Alt", "[", "KeyF", CONTROL | ALT, None),
]
BETWEEN_HANDS = [
    ("AZERTY's M", "m", "Semicolon", 0, "M"),
    ("AZERTY's comma", ",", "KeyM", 0, None),
    ("AZERTY's minus", "-", "Digit6", 0, "-"),
    ("QWERTZ's minus", "-", "Slash", 0, "-"),
    ("QWERTZ's plus", "+", "BracketRight", 0, "Plus ="),
    ("QWERTZ's ß", "ß", "Minus", 0, None),
    ("Czech plus", "+", "Digit1", 0, "Plus ="),
    ("Thai minus", "ข", "Minus", 0, "-"),
    ("Thai plus", "ช", "Equal", 0, "Plus ="),
    ("the numeric pad's minus", "-", "NumpadSubtract", 0, "-"),
    ("the numeric pad's plus", "+", "NumpadAdd", 0, "Plus ="),
]
HOLDING = [
    ("AZERTY", "é", "Digit2", 0, "2"),
    ("AZERTY, Shift", "2", "Digit2", SHIFT, "2"),
    ("Czech 1", "+", "Digit1", 0, "1"),
    ("Czech 3", "š", "Digit3", 0, "3"),
    ("Thai 3", "-", "Digit3", 0, "3"),
    ("Persian", "۴", "Digit4", 0, "4"),
    ("an input method", "Process", "Digit5", 0, "5"),
    ("Swiss plus", "+", "Digit1", SHIFT, None),
    ("a dollar sign", "$", "Digit4", SHIFT, None),
    ("the numeric pad", "1", "Numpad1", 0, "1"),
    ("the numeric pad, Num Lock off", "End", "Numpad1", 0, None),
]
# The game hears no click, so one state of it serves for every key.
NOTE_PRESSES = """() => {
  window.pressed = [];
  window.noting = new AbortController();
  addEventListener("click", (event) => {
    event.stopPropagation();
    pressed.push(event.target.getAttribute("aria-keyshortcuts"));
  }, { capture: true, signal: noting.signal });
}"""
# The DevTools protocol has no AltGr of its own.
WITH_ALT_GRAPH = """() => document.body.dispatchEvent(
  new KeyboardEvent("keydown", { key: "#", code: "Digit3", modifierAltGraph: true, bubbles: true })
)"""


def type_key(page, key, code, modifiers=0):
    devtools = page.context.new_cdp_session(page)
    for kind in ("rawKeyDown", "keyUp"):
        event = {"type": kind, "key": key, "code": code, "modifiers": modifiers}
        devtools.send("Input.dispatchKeyEvent", event)
    devtools.detach()


def assert_presses(page, rows):
    page.evaluate(NOTE_PRESSES)
    found = {}
    for keyboard, key, code, modifiers, _ in rows:
        type_key(page, key, code, modifiers)
        found[keyboard] = page.evaluate("pressed.splice(0)")
    page.evaluate("noting.abort()")
    assert found == {keyboard: [wanted] if wanted else [] for keyboard, *_, wanted in rows}


def test_a_latin_letter_counts_as_printed_and_any_other_by_its_position(table):
    table.open().deal()
    assert_presses(table.page, AT_THE_TABLE)


def test_the_coin_and_the_holds_answer_to_any_top_row_and_to_the_numeric_pad(machine):
    page = machine.open().page
    machine.press("Larger coin")
    expect(machine.button("Smaller coin")).to_be_enabled()
    assert_presses(page, BETWEEN_HANDS)
    machine.deal()
    assert_presses(page, HOLDING)
    page.evaluate(WITH_ALT_GRAPH)
    expect(machine.holds.nth(2)).to_have_attribute("aria-pressed", "false")


def test_a_practice_hand_is_answered_on_a_russian_keyboard(open_page):
    page = open_page()
    page.goto("/practice/?game=caribbean-stud")
    expect(page.locator("#practice .spot.up").first).to_be_visible()
    type_key(page, "и", "KeyB")
    expect(page.locator("#score")).to_contain_text("of 1 right")
