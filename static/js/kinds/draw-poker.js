/** A machine's wagers and decisions, for the pages. A decision is the array of places held. */

import { cardNames, shortName } from "../cards.js";
import { cardDrawing, element } from "../dom.js";
import { GAME } from "../game.js";

export const RANKED_BY = "prize per coin";

export const wagerCents = ({ coin_cents, coins }) => coins * coin_cents;
export const leastToPlayCents = () => GAME.coinCents[0];
export const describePracticeWager = (coins) => `a $${coins} bet: ${coins} × $1`;
export const winSize = (hand) => GAME.winSizes[hand.category];

export const decisionIn = (choice) => choice.hold;
export const placesHeld = (hold) => hold;

export function describeDecision(hold, cards) {
  if (hold.length === 0) return "hold nothing";
  if (hold.length === cards.length) return "hold all five";
  return `hold ${hold.map((place) => shortName(cards[place])).join(" ")}`;
}

export function drawDecision(hold, cards) {
  const drawings = cards.map((card, place) => {
    const drawing = cardDrawing(card);
    drawing.classList.toggle("discarded", !hold.includes(place));
    return drawing;
  });
  const row = element("span", { className: "cards" }, ...drawings);
  row.setAttribute("role", "img");
  const held = cardNames(hold.map((place) => cards[place]));
  row.setAttribute("aria-label", `Hold ${held || "nothing"}`);
  return row;
}
