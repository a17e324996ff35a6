/** Asking before a play goes ahead: for the coach, and before something is given up. */

import { byId } from "../dom.js";

// The question opens over the button just pressed, so a double tap must not answer it.
const DOUBLE_TAP_MS = 300;
const PLAY_IT = byId("warning").querySelector("[value=play]").textContent;

/**
 * Put an objection to the player, if there is one, and say whether to go ahead.
 * It has a `title` and a `text`. The coach's also has `best`: elements that the player may uncover.
 * One that `isAlwaysAsked` has no box to turn it off, and one with `yes` has that on its button.
 */
export async function goesAhead(objection) {
  if (!objection) return true;
  const dialog = byId("warning");
  byId("warning-title").textContent = objection.title;
  byId("warning-cost").textContent = objection.text;
  byId("warning-best").replaceChildren(...(objection.best ?? []));
  Object.assign(dialog.querySelector("details"), { open: false, hidden: !objection.best });
  byId("warning-again").hidden = Boolean(objection.best || objection.isAlwaysAsked);
  dialog.querySelector("[value=play]").textContent = objection.yes ?? PLAY_IT;
  dialog.returnValue = "";
  dialog.showModal();
  dialog.classList.add("opening");
  setTimeout(() => dialog.classList.remove("opening"), DOUBLE_TAP_MS);
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue === "play";
}
