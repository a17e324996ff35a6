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

export const describeChoice = (advice, choice) =>
  KIND.describeDecision(KIND.decisionIn(choice), advice.cards);

/** Give the coach's verdict on a decision that has been made. */
export function judgement(advice, decision, wagerCents) {
  const choice = choiceFor(advice, decision);
  if (isBest(advice, choice)) return `✓ To ${describeChoice(advice, choice)} was the best play.`;
  const cost = averageMoney(shortfall(advice, choice) * wagerCents);
  const best = describeChoice(advice, advice.choices[0]);
  return `✗ The best play was to ${best}. To ${describeChoice(advice, choice)} gives up ${cost} on average.`;
}
