/** Keyboard play. */

import { option } from "./options.js";

const KEY_NAMES = { " ": "space", "+": "plus" };
const PRESSED_MS = 120;
const TYPE_AHEAD_MS = 2500;

/** Keys pressed while the cards are still turning, which wait for their buttons to light. */
const waiting = [];
let wasStep = true;

const isBusy = () => document.body.dataset.busy === "true";

export function listenForKeys() {
  // A click leaves no button focused, so the next Enter or Space still deals.
  document.addEventListener("mousedown", (event) => {
    if (event.target.closest("button") && !event.target.closest("dialog")) {
      event.preventDefault();
      document.activeElement.blur();
    }
  });
  document.addEventListener("keydown", onKey);
  document.addEventListener("visibilitychange", () => waiting.splice(0));
}

/** Presses the button whose `aria-keyshortcuts` names the key. */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // The top row's digits need Shift on some layouts, so the physical key counts as well.
  const key = KEY_NAMES[event.key] ?? event.key.toLowerCase();
  const digit = event.code.match(/^Digit([1-5])$/)?.[1];
  const activates = key === "enter" || key === "space";
  if (event.repeat && activates && !event.target.matches("input")) event.preventDefault();
  if (event.repeat || !option("keys") || document.querySelector("dialog[open]")) return;
  if (event.target.matches("a, button, summary, select") && activates) return;

  // While the cards turn, a key may be meant for a button that is about to appear.
  const buttons = [...document.querySelectorAll("[aria-keyshortcuts]")].filter(
    (each) => each.offsetParent || isBusy(),
  );
  const withKey = (name) =>
    buttons.find((each) =>
      each.getAttribute("aria-keyshortcuts").toLowerCase().split(" ").includes(name),
    );
  const button = withKey(key) ?? withKey(digit);
  if (!button) return;
  event.preventDefault();
  // Whoever plays by shortcut means the next Enter for the deal, not for what was tabbed to.
  if (event.target.matches("a, button, select")) event.target.blur();

  // A deal or decision straight after another is never queued: its key may have bounced.
  const isStep = "step" in button.dataset;
  const until = isStep && wasStep ? 0 : performance.now() + TYPE_AHEAD_MS;
  if (button.closest("main")) wasStep = isStep;
  if (waiting.push({ button, until }) === 1) pressWaiting();
}

function pressWaiting() {
  if (document.querySelector("dialog[open]")) waiting.length = 0;
  for (; waiting.length; waiting.shift()) {
    const [{ button, until }] = waiting;
    if (button.offsetParent && button.getAttribute("aria-disabled") !== "true") {
      button.classList.add("pressed");
      setTimeout(() => button.classList.remove("pressed"), PRESSED_MS);
      button.click();
    } else if (isBusy()) {
      if (performance.now() < until) return void setTimeout(pressWaiting, 15);
      // Drop the keys typed after a dropped key too, as they would no longer mean the same.
      waiting.length = 0;
    }
  }
}
