/** The coach's hint, under the cards. */

import { byId } from "../dom.js";
import { option } from "../options.js";
import { describeChoice } from "./advice.js";
import { comparison, stepLink } from "./reasons.js";

let shown = null;

/** Show a hint, or none. It is written only when it changes, as screen readers read each write. */
export function showHint(hint) {
  // Room is kept for it between hands too, so that the cards do not move.
  byId("play").classList.toggle("coached", option("coach") === "show");
  const advice = hint?.advice ?? null;
  if (advice === shown) return;
  shown = advice;
  if (!advice) return byId("hint").replaceChildren();
  const { card } = advice.reasons;
  const step = card?.is_exception ? "An exception to the full card’s step" : "Full card, step";
  const link = card ? [stepLink(card, `${step} ${card.step}`), card.why && `. ${card.why}`] : [];
  const toDo = describeChoice(advice, advice.choices[0]).toDo;
  byId("hint").replaceChildren(`Coach: ${toDo}. ${comparison(advice)} `, ...link);
}
