/** Caribbean Stud's wagers and decisions, for the pages. A decision is "bet" or "fold". */

import { element } from "../dom.js";
import { GAME } from "../game.js";

export const RANKED_BY = "gain in antes";

export const wagerCents = ({ ante_cents }) => ante_cents;
export const fullStakeCents = (anteCents) => GAME.antesAfterTheBet * anteCents;
export const raiseCents = (anteCents) => fullStakeCents(anteCents) - anteCents;
export const leastToPlayCents = (payTable) => fullStakeCents(payTable.min_ante_cents);
export const describePracticeWager = () => "a $1 ante";
export const winSize = (hand) =>
  hand.outcome === "player_wins" ? GAME.winSizes[hand.category] : 1;

export const decisionIn = (choice) => choice.action;
export const placesHeld = () => [];
export const describeDecision = (action) =>
  action === "bet"
    ? { instruction: "bet", doing: "Betting", did: "bet" }
    : { instruction: "fold", doing: "Folding", did: "folded" };
/** Name a play that follows another on the same hand, which need not be named again. */
export const nameAsRival = (_name, action) => (action === "bet" ? "betting" : "folding");
export const drawDecision = (action) => element("b", { className: "action" }, action);
