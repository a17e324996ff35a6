/** A tournament's own page: its clock, its rankings and the player's place. */

import { byId, setText } from "../dom.js";
import { dollars } from "../money.js";
import { drawBoards } from "./boards.js";
import { describePlace, describeTime, hasEnded, isolated, watchTheTournament } from "./watch.js";

const EVERY_MS = 1250;
const ROWS = 20;

function describePlaceAndPrize(state) {
  const { you, stage } = state;
  if (!you.hands) return you.hands_left ? "You are in." : "No hand of yours has scored.";
  const standing = `${describePlace(state)}, with ${dollars(you.score_cents)}.`;
  if (stage === "ended") return `You are ${standing} The host has still to confirm that.`;
  if (stage !== "final") return `You are ${standing}`;
  const prize = you.prize_cents ? ` Your prize of ${dollars(you.prize_cents)} has been paid.` : "";
  return `You finished ${standing}${prize}`;
}

function describeOwn(state) {
  const { you } = state;
  if (!you) return "You are no longer in this tournament.";
  const isNumbered = you.name?.endsWith(` (${you.number})`);
  const name = isNumbered ? ` The boards show you as ${isolated(you.name)}.` : "";
  return describePlaceAndPrize(state) + name;
}

let drawnStage;
let isReloading = false;

watchTheTournament(EVERY_MS, (state) => {
  drawnStage ??= state.toldStage;
  // The end changes the page's buttons and its review, and a prize changes the balance above them.
  const isOutOfDate = state.toldStage !== drawnStage && hasEnded({ stage: state.toldStage });
  if (isOutOfDate && !isReloading) location.replace(location.pathname);
  isReloading ||= isOutOfDate;
  if (isReloading) return;
  setText(byId("clock"), describeTime(state));
  drawBoards(state, ROWS);
  if (byId("own")) setText(byId("own"), describeOwn(state));
});
