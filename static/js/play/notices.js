/** What the page tells the player, apart from the game itself. */

import { seedList, showProof } from "../checker/proof-view.js";
import { byId, element } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { sound } from "./sound.js";

const NOTICE_MS = 10_000;
const LOOK_AGAIN_MS = 250;
const fading = new Map();
let notices = 0;

/** Count the notices so far, so that one which comes late can tell that it is out of date. */
export const noticeCount = () => notices;

/** Put text in a box, with a button for each action. No text empties the box. */
export function fill(box, text, ...actions) {
  const button = (label, onclick) =>
    element("button", { className: "button small", onclick }, label);
  const dismiss = button("×", () => box.replaceChildren());
  dismiss.classList.add("dismiss");
  dismiss.setAttribute("aria-label", gettext("Dismiss"));
  const offer = actions.filter(Boolean).map(({ label, run }) => button(label, run));
  clearTimeout(fading.get(box));
  box.replaceChildren(...(text ? [element("p", {}, text), ...offer, dismiss] : []));
  announceIfWaiting(box, text);
}

/** A screen reader does not hear of a message that waits behind another, so tell it apart. */
export function announceIfWaiting(box, text) {
  if (text && !box.offsetParent) byId("waiting-message").textContent = text;
}

/** Empty a box after a while. The clock starts when its message has come to the front. */
export function fade(box, ms) {
  if (!box.hasChildNodes()) return;
  const [next, afterMs] = box.offsetParent
    ? [() => fill(box, null), ms]
    : [() => fade(box, ms), LOOK_AGAIN_MS];
  fading.set(box, setTimeout(next, afterMs));
}

/**
 * Show a notice, with a button if there is an `action`, which is `{label, run}`.
 * A notice with no action goes away by itself, unless it `stays`.
 */
export function notify(text, { action, stays = Boolean(action) } = {}) {
  notices++;
  fill(byId("notice"), text, action);
  if (!stays) fade(byId("notice"), NOTICE_MS);
}

/** Show and sound an alarm, which stays until it is dismissed, whatever is played next. */
export function raiseAlarm(text, action) {
  fill(byId("alarm"), text, action);
  sound.alarm();
}

export function announce(text) {
  byId("announcer").textContent = text;
}

export function clearMark() {
  byId("mark").hidden = true;
}

export function markHand(proof) {
  const mark = byId("mark");
  mark.textContent = proof.verified ? `✓ ${describePass(proof)}` : gettext("✗ Not verified");
  mark.classList.toggle("with-a-doubt", proof.verified && proof.seatsLeftOut > 0);
  mark.dataset.verified = proof.verified;
  mark.hidden = false;
  mark.onclick = () => openProof(proof);
  if (!proof.verified) {
    raiseAlarm(
      proof.hand
        ? gettext("Warning: this hand does not match what the site promised. Stop playing.")
        : gettext("Warning: this round does not match what the site promised. Stop playing."),
      {
        label: gettext("See why"),
        run: () => openProof(proof),
      },
    );
  }
}

function describePass({ note, seatsLeftOut }) {
  // Translators: A small mark beside a hand that the browser has checked.
  if (!seatsLeftOut) return note.isHearsay ? gettext("Record verified") : gettext("Verified");
  return note.isHearsay
    ? ngettext(
        "Record verified, with a seat left out",
        "Record verified, with %(count)s seats left out",
        seatsLeftOut,
      )
    : ngettext(
        "Verified, with a seat left out",
        "Verified, with %(count)s seats left out",
        seatsLeftOut,
      );
}

function openProof(proof) {
  showProof(byId("proof"), proof);
  byId("proof").append(seedList(proof));
  byId("proof-link").parentElement.hidden = !proof.hand;
  byId("proof-link").href = `/hands/${proof.hand?.id}/`;
  byId("proof-dialog").showModal();
}
