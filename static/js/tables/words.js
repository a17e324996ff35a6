/** What the dealer says at a shared table. */

import { GAME } from "../game.js";
import { briefDollars } from "../money.js";

const list = new Intl.ListFormat("en");
const BRIEF_CATEGORIES = {
  royal_flush: "Royal",
  straight_flush: "Str. flush",
  four_of_a_kind: "Quads",
  full_house: "Full house",
  three_of_a_kind: "Trips",
  two_pairs: "Two pairs",
  high_card: "High card",
};

/** Keep a name in another script from reordering the words around it. */
export const named = ({ name }) => `\u2068${name}\u2069`;

export const signed = (cents) =>
  cents ? `${cents > 0 ? "+" : "−"}${briefDollars(Math.abs(cents))}` : "even";

export function briefHand({ outcome, category }) {
  return outcome === "folded" ? "Folded" : (BRIEF_CATEGORIES[category] ?? GAME.labels[category]);
}

export function result({ total_payout_cents, total_stake_cents }) {
  const cents = total_payout_cents - total_stake_cents;
  if (cents === 0) return "breaks even";
  return `${cents > 0 ? "wins" : "loses"} ${briefDollars(Math.abs(cents))}`;
}

function waitingFor({ round, seats }) {
  const isAwaited = (each) =>
    round.stage === "antes"
      ? !each.ante_cents && !each.is_away
      : each.ante_cents && !each.has_decided;
  const awaited = seats.filter(isAwaited);
  if (awaited.length > 2) return `Waiting for ${awaited.length} players`;
  if (awaited.length) return `Waiting for ${list.format(awaited.map(named))}`;
  return round.undecided.length > 0 ? "Waiting for a player who has left" : "";
}

/** Give the headline for the state of the table, or nothing where the felt's own is true. */
export function headline(seat, felt) {
  const { shown: table, own, decision } = seat;
  const { stage, is_open } = table.round;
  if (seat.isOpen && felt.hand) {
    if (!decision) return undefined;
    return [decision === "bet" ? "You bet." : "You fold.", seat.busy ? "" : waitingFor(table)];
  }
  if (seat.isOpen || (seat.busy && felt.isDealt)) return felt.hand ? undefined : [];
  if (seat.isShuffling) return ["Shuffling", "with everyone’s seeds"];
  if (!own) return felt.hand ? undefined : watching(table, seat.isWaiting);
  if (own.is_away) return ["You are away.", "Tap to come back"];
  if (stage === "decisions") return ["You can play", "the next round"];
  if (!is_open) return ["Closed for now", ""];
  if (seat.isAnteUp) return ["Ready.", waitingFor(table)];
  const isReady = !felt.hand && felt.anteCents >= seat.payTable.min_ante_cents;
  return isReady ? ["Press Ante up", "or add chips"] : undefined;
}

function watching({ seats, you_were_sent_away }, isWaiting) {
  if (you_were_sent_away) return ["You are watching", ""];
  if (seats.length < GAME.table.seats) return ["Take a seat", "to play"];
  return ["The table is full.", isWaiting ? "You take the next seat" : ""];
}

/** Say how long is left, if the table is on the clock for something that people do. */
export function timeLeft({ round }, seconds) {
  if (seconds === null || round.stage === "seeds") return undefined;
  return round.stage === "antes"
    ? `Antes close in ${seconds} s`
    : `Showdown in ${seconds} s at most`;
}
