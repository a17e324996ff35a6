/** What surrounds either game: the bar, the drawer and the keyboard. */

import { byId } from "../dom.js";
import { bindOptionControls, option, setOption } from "../options.js";

const KEY_NAMES = { " ": "space", "+": "plus" };
const PRESSED_MS = 120;

export const LABELS = JSON.parse(byId("labels").textContent);

export function setUpFrame() {
  bindOptionControls();

  const mute = byId("sound");
  mute.setAttribute("aria-pressed", option("muted"));
  mute.addEventListener("click", () => {
    setOption("muted", !option("muted"));
    mute.setAttribute("aria-pressed", option("muted"));
  });

  for (const opener of document.querySelectorAll("[data-opens]")) {
    opener.addEventListener("click", () => byId(opener.dataset.opens).showModal());
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("mousedown", (event) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      const { clientX: x, clientY: y } = event;
      if (event.target === dialog && (x < left || x > right || y < top || y > bottom))
        dialog.close();
    });
  }

  // A click leaves no button focused, so the next Enter or Space still deals.
  document.addEventListener("mousedown", (event) => {
    if (event.target.closest("button") && !event.target.closest("dialog")) {
      event.preventDefault();
      document.activeElement.blur();
    }
  });
  document.addEventListener("keydown", onKey);
}

/** Presses the button whose `aria-keyshortcuts` names the key. */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // The top row's digits need Shift on some layouts, so their place counts as well.
  const key = KEY_NAMES[event.key] ?? event.key.toLowerCase();
  const digit = event.code.match(/^Digit([1-5])$/)?.[1];
  const activates = key === "enter" || key === "space";
  if (event.repeat && activates && !event.target.matches("input")) event.preventDefault();
  if (event.repeat || !option("keys") || document.querySelector("dialog[open]")) return;
  if (activates && event.target.matches("a, button")) return;

  const buttons = [...document.querySelectorAll("[aria-keyshortcuts]")];
  const withKey = (name) =>
    buttons.find(
      (each) =>
        each.offsetParent &&
        each.getAttribute("aria-keyshortcuts").toLowerCase().split(" ").includes(name),
    );
  const button = withKey(key) ?? withKey(digit);
  if (!button) return;
  event.preventDefault();
  // Whoever plays by shortcut means the next Enter for the deal, not for what was tabbed to.
  if (event.target.matches("a, button")) event.target.blur();
  button.classList.add("pressed");
  setTimeout(() => button.classList.remove("pressed"), PRESSED_MS);
  button.click();
}
