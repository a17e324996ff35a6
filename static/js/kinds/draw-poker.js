/** A machine's wagers and decisions, for the pages. A decision is the array of places held. */

import { cardNames, groups, isJoker, rankPlural, shortName } from "../cards.js";
import { cardDrawing, element } from "../dom.js";
import { GAME } from "../game.js";
import { briefDollars } from "../money.js";

export const RANKED_BY = "prize per coin";

export const wagerCents = ({ coin_cents, coins, lines }) => lines * coins * coin_cents;
export const leastToPlayCents = () => GAME.coinCents[0];
export const describePracticeWager = (coins, coinCents) =>
  `a ${briefDollars(coins * coinCents)} bet: ${coins} × ${briefDollars(coinCents)}`;
export const winSize = (hand) =>
  Math.max(...hand.draws.map((line) => GAME.winSizes[line.category] ?? 0));
export const bestLine = ({ draws }) =>
  draws.reduce((best, line) => (line.payout_cents > best.payout_cents ? line : best));

export const decisionIn = (choice) => choice.hold;
export const placesHeld = (hold) => hold;
export const nameAsRival = (name) => name;

export function describeDecision(hold, cards) {
  const [verb, doing, did] = hold.length
    ? ["hold", "Holding", "held"]
    : ["draw", "Drawing", "drew"];
  const what = hold.length ? nameOf(hold.map((place) => cards[place])) : "five new cards";
  return { instruction: `${verb} ${what}`, doing: `${doing} ${what}`, did: `${did} ${what}` };
}

/** Name held cards as a player would: "the pair of tens", "the three kings", or card by card. */
function nameOf(held) {
  if (held.length === 5) return "all five";
  const ranks = held.some(isJoker) ? [] : groups(held);
  if (ranks.length === 0 || ranks.at(-1).count === 1) return held.map(shortName).join(" ");
  const [first, second] = ranks.map(({ rank }) => rankPlural(rank));
  if (second) return `the ${first} and ${second}`;
  return `the ${["pair of", "three", "four"][held.length - 2]} ${first}`;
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
