/** Read the solver's advice. Its fractions are in lowest terms, so equal values are equal text. */

import { KIND } from "../kinds/index.js";
import { averageMoney } from "../money.js";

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

/** Give the sentences about a choice: `hint`, `best`, `byPlayer`, `byHouse` and `costs(amount)`. */
export const describeChoice = (advice, choice) =>
  KIND.describeDecision(KIND.decisionIn(choice), advice.cards);

export const describeBest = (advice) => describeChoice(advice, advice.choices[0]).best;

export function describeCost(advice, choice, wagerCents) {
  const cost = averageMoney(shortfall(advice, choice) * wagerCents);
  return describeChoice(advice, choice).costs(cost);
}

/** Give the coach's verdict on a decision that has been made, by the player or by the house. */
export function judgement(advice, decision, wagerCents, isByHouse = false) {
  const choice = choiceFor(advice, decision);
  const { byHouse, byPlayer } = describeChoice(advice, choice);
  if (isBest(advice, choice)) return `✓ ${isByHouse ? byHouse : byPlayer}`;
  return `✗ ${describeBest(advice)} ${describeCost(advice, choice, wagerCents)}`;
}
