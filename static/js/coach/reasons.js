/** Why a play is best, in the words of the strategy card. The advice must have `reasons`. */

import { element } from "../dom.js";
import { KIND } from "../kinds/index.js";
import { isBest } from "./advice.js";

const capital = (text) => text[0].toUpperCase() + text.slice(1);

export const nameOf = (advice, choice) => advice.reasons.names[advice.choices.indexOf(choice)];

/** Say that the best play beats `choice` or, if that is best itself, the next of another name. */
export function comparison(advice, choice = advice.choices[0]) {
  const best = nameOf(advice, isBest(advice, choice) ? choice : advice.choices[0]);
  const isRival = (each) => !isBest(advice, each) && nameOf(advice, each) !== best;
  const beaten = isBest(advice, choice) ? advice.choices.find(isRival) : choice;
  if (!beaten) return `${capital(best)} is as good as anything here.`;
  const other = nameOf(advice, beaten);
  if (other === best) return `There is a better way to hold ${best} here.`;
  return `${capital(best)} beats ${KIND.nameAsRival(other, KIND.decisionIn(beaten))} here.`;
}

/** Link to the card's step, in a tab of its own so that the hand stays where it is. */
export const stepLink = ({ step, url }, words = `step ${step} of the full card`) =>
  element("a", { href: url, target: "_blank" }, words);

/** Make a paragraph on what the strategy card says. It is empty until the card has been made. */
export function cardParagraph(advice) {
  const { card } = advice.reasons;
  if (!card) return "";
  const [before, quoted, why] = card.is_exception
    ? ["This hand is an exception to ", `, “${card.text}”`, ` ${card.why}`]
    : ["See ", `: “${card.text}”`, ""];
  const short = isBest(advice, advice.choices[card.short_choice])
    ? ` On the short card it is step ${card.short_step}.`
    : ` The short card is simpler, and its step ${card.short_step} gives up a little here.`;
  // The coach's warning leaves the details out where they would cover the cards.
  const detail = (words) => element("span", { className: "detail" }, words);
  const rest = detail(why + (card.short_step ? short : ""));
  return element(
    "p",
    { className: "card-step" },
    before,
    stepLink(card),
    detail(quoted),
    ".",
    rest,
  );
}
