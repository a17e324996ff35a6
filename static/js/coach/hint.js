/** The coach's hint, among the game's messages. */

import { byId } from "../dom.js";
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
  const step = card?.is_exception ? "An exception to the full card’s step" : "Full card, step";
  const link = card ? [stepLink(card, `${step} ${card.step}`), card.why && `. ${card.why}`] : [];
  const instruction = describeChoice(advice, advice.choices[0]).instruction;
  byId("hint").replaceChildren(`Coach: ${instruction}. ${comparison(advice)} `, ...link);
  announceIfWaiting(byId("hint"), byId("hint").textContent);
}
