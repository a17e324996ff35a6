/** A tournament's own page: its clock, its rankings and the player's place. */

import { byId, setText } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";
import { dollars } from "../money.js";
import { drawBoards } from "./boards.js";
import { describeTime, hasEnded, isolated, ownPlace, watchTheTournament } from "./watch.js";

const EVERY_MS = 1250;
const ROWS = 20;

function describePlaceAndPrize(state) {
  const { you, stage } = state;
  if (!you.hands)
    return you.hands_left
      ? pgettext("a tournament", "You are in.")
      : gettext("No hand of yours has scored.");
  const { isJoint, ...place } = ownPlace(state);
  const values = { ...place, score: dollars(you.score_cents) };
  if (stage === "final") {
    const finish = isJoint
      ? gettext("You finished joint %(place)s of %(all)s, with %(score)s.", values)
      : gettext("You finished %(place)s of %(all)s, with %(score)s.", values);
    if (!you.prize_cents) return finish;
    const prize = dollars(you.prize_cents);
    return [finish, gettext("Your prize of %(prize)s has been paid.", { prize })].join(" ");
  }
  const standing = isJoint
    ? gettext("You are joint %(place)s of %(all)s, with %(score)s.", values)
    : gettext("You are %(place)s of %(all)s, with %(score)s.", values);
  if (stage !== "ended") return standing;
  return [standing, gettext("The host has still to confirm that.")].join(" ");
}

function describeOwn(state) {
  const { you } = state;
  if (!you) return gettext("You are no longer in this tournament.");
  const isNumbered = you.name?.endsWith(` (${you.number})`);
  const name =
    isNumbered && gettext("The boards show you as %(name)s.", { name: isolated(you.name) });
  return [describePlaceAndPrize(state), name].filter(Boolean).join(" ");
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
