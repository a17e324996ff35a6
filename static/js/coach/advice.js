/** Read the solver's advice. Its fractions are in lowest terms, so equal values are equal text. */

import { KIND } from "../kinds/index.js";
import { dollars } from "../money.js";

export function choiceFor(advice, decision) {
  return advice.choices.find((choice) => `${KIND.decisionIn(choice)}` === `${decision}`);
}

export const isBest = (advice, choice) => choice.ev === advice.choices[0].ev;

/** Give a choice's expected value as a number. It is only for display, and decides nothing. */
export function approximately({ ev }) {
  const [numerator, denominator = 1] = ev.split("/").map(Number);
  return numerator / denominator;
}

/** Give how much a choice costs compared with the best, for each coin or ante. */
export const shortfall = (advice, choice) =>
  approximately(advice.choices[0]) - approximately(choice);

/** Format an average amount, which can be a fraction of a cent: 0.031¢, 4.2¢, 37¢, $1.20. */
export function averageMoney(cents) {
  return cents >= 99.5 ? dollars(Math.round(cents)) : `${Number(cents.toPrecision(2))}¢`;
}

/** Word a choice three ways: `instruction` ("fold"), `doing` ("Folding") and `did` ("folded"). */
export const describeChoice = (advice, choice) =>
  KIND.describeDecision(KIND.decisionIn(choice), advice.cards);

export const describeBest = (advice) =>
  `The best play is to ${describeChoice(advice, advice.choices[0]).instruction}.`;

export function describeCost(advice, choice, wagerCents) {
  const cost = averageMoney(shortfall(advice, choice) * wagerCents);
  return `${describeChoice(advice, choice).doing} costs ${cost} on average.`;
}

/** Give the coach's verdict on a decision that has been made, by the player or by the house. */
export function judgement(advice, decision, wagerCents, isByHouse = false) {
  const choice = choiceFor(advice, decision);
  const who = isByHouse ? "the house" : "you";
  if (isBest(advice, choice)) return `✓ Best play: ${who} ${describeChoice(advice, choice).did}.`;
  return `✗ ${describeBest(advice)} ${describeCost(advice, choice, wagerCents)}`;
}
