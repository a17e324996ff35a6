/** Why a play is best, in the words of the strategy card. The advice must have `reasons`. */

import { element } from "../dom.js";
import { capitalised, gettext, pgettext } from "../i18n.js";
import { KIND } from "../kinds/index.js";
import { isBest } from "./advice.js";

export const nameOf = (advice, choice) => advice.reasons.names[advice.choices.indexOf(choice)];

/** Say that the best play beats `choice` or, if that is best itself, the next of another name. */
export function comparison(advice, choice = advice.choices[0]) {
  const best = nameOf(advice, isBest(advice, choice) ? choice : advice.choices[0]);
  const isRival = (each) => !isBest(advice, each) && nameOf(advice, each) !== best;
  const beaten = isBest(advice, choice) ? advice.choices.find(isRival) : choice;
  // Translators: The play is a name such as "a low pair", which cannot be inflected.
  if (!beaten) return capitalised(gettext("%(best)s is as good as anything here.", { best }));
  const name = nameOf(advice, beaten);
  // Translators: The play is a name such as "a low pair", which cannot be inflected.
  if (name === best) return gettext("There is a better way to hold %(best)s here.", { best });
  const other = KIND.nameAsRival(name, KIND.decisionIn(beaten));
  // Translators: Both are names such as "a low pair" or "two high cards". Neither can be inflected.
  return capitalised(gettext("%(best)s beats %(other)s here.", { best, other }));
}

/** Link to the card's step, in a tab of its own so that the hand stays where it is. */
export const stepLink = ({ url }, words) => element("a", { href: url, target: "_blank" }, words);

// The coach's warning leaves the details out where they would cover the cards.
const detail = (words) => element("span", { className: "detail" }, words);

/** Make a paragraph on what the strategy card says. It is empty until the card has been made. */
export function cardParagraph(advice) {
  const { card } = advice.reasons;
  if (!card) return "";
  // Translators: A link, which is the step in "See %(step)s%(quotation)s." and its like.
  const step = stepLink(card, gettext("step %(step)s of the full card", card));
  const sentence = card.is_exception ? exceptionTo(step, card) : referenceTo(step, card);
  const rest = [card.is_exception && card.why, card.short_step && onTheShortCard(advice, card)];
  const more = rest.filter(Boolean).map((words) => ` ${words}`);
  return element("p", { className: "card-step" }, sentence, detail(more.join("")));
}

function exceptionTo(step, card) {
  const quotation = detail(pgettext("quotation of a step", ", “%(text)s”", card));
  // Translators: The quotation brings its own comma, and is left out on a small screen.
  return gettext("This hand is an exception to %(step)s%(quotation)s.", { step, quotation });
}

function referenceTo(step, card) {
  const quotation = detail(pgettext("quotation of a step", ": “%(text)s”", card));
  // Translators: The quotation brings its own colon, and is left out on a small screen.
  return gettext("See %(step)s%(quotation)s.", { step, quotation });
}

function onTheShortCard(advice, { short_choice, short_step: step }) {
  return isBest(advice, advice.choices[short_choice])
    ? gettext("On the short card it is step %(step)s.", { step })
    : gettext("The short card is simpler, and its step %(step)s gives up a little here.", { step });
}
