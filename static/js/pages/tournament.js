/** A tournament's own page: its clock, its rankings and the player's place. */

import { byId } from "../dom.js";
import { dollars } from "../money.js";
import { drawBoards } from "../tournament/boards.js";
import { describePlace, describeTime, setText, watchTheTournament } from "../tournament/watch.js";

const EVERY_MS = 1250;
const ROWS = 20;

function describeOwn(state) {
  const { you, stage } = state;
  if (!you) return "You are no longer in this tournament.";
  if (!you.hands) return you.hands_left ? "You are in." : "You played no hand in time.";
  const standing = `${describePlace(state)}, with ${dollars(you.score_cents)}.`;
  if (stage === "ended") return `You are ${standing} The host has still to confirm that.`;
  if (stage !== "final") return `You are ${standing}`;
  const prize = you.prize_cents ? ` Your prize of ${dollars(you.prize_cents)} has been paid.` : "";
  return `You finished ${standing}${prize}`;
}

watchTheTournament(EVERY_MS, (state) => {
  setText(byId("clock"), describeTime(state));
  drawBoards(state, ROWS);
  if (byId("own")) setText(byId("own"), describeOwn(state));
});
