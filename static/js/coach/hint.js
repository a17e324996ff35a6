/** The coach's hint, among the game's messages. */

import { byId } from "../dom.js";
import { gettext } from "../i18n.js";
import { announceIfWaiting } from "../play/notices.js";
import { describeChoice } from "./advice.js";
import { comparison, stepLink } from "./reasons.js";

let shown = null;

/** Show a hint, or none. It is written only when it changes, as screen readers read each write. */
export function showHint(hint) {
  const advice = hint?.advice ?? null;
  if (advice === shown) return;
  shown = advice;
  if (!advice) return byId("hint").replaceChildren();
  const { card } = advice.reasons;
  const link = card ? [stepLink(card, nameTheStep(card)), card.why && `. ${card.why}`] : [];
  const instruction = describeChoice(advice, advice.choices[0]).hint;
  byId("hint").replaceChildren(`${instruction} ${comparison(advice)} `, ...link);
  announceIfWaiting(byId("hint"), byId("hint").textContent);
}

function nameTheStep({ is_exception, step }) {
  return is_exception
    ? gettext("An exception to the full card’s step %(step)s", { step })
    : gettext("Full card, step %(step)s", { step });
}
