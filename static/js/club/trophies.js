/** Celebrate the first time that a player makes a hand of the pay table. */

import { byId } from "../dom.js";
import { GAME } from "../game.js";
import { ngettext, pgettext } from "../i18n.js";
import { fade, fill } from "../play/notices.js";

const SHOWN_MS = 6000;

/** The rows that the player had not made when the site last said, or null before it has. */
let toWin = null;

/** The site says which hand was the first, as another may have been played on another device. */
export async function celebrateFirsts(hand) {
  if (hand.state !== "settled") return;
  const made = hand.draws?.map((line) => line.category) ?? [hand.category];
  const isNew = (row) => row in GAME.winSizes && row !== "high_card" && (toWin?.has(row) ?? true);
  if (!made.some(isNew)) return;

  // An answer that fails is not worth a message. The trophy is in the case all the same.
  const answer = await fetch(`/api/v1/games/${GAME.slug}/trophies/`)
    .then((response) => response.ok && response.json())
    .catch(() => null);
  if (!answer?.is_up_to_date) return;
  const rows = Object.keys(answer.firsts);
  toWin = new Set(rows.filter((row) => !answer.firsts[row]));
  const [best, ...others] = rows.filter((row) => answer.firsts[row] === hand.id);
  if (!best) return;

  const text = ngettext(
    // Translators: The hand is a row of the pay table, so choose a shape that need not agree with it.
    "New trophy: your first %(hand)s!",
    "%(count)s new trophies, with your first %(hand)s!",
    others.length + 1,
    { hand: GAME.labels[best] },
  );
  const run = () => location.assign(`/trophies/?game=${GAME.slug}`);
  // Leaving the page would cost a tournament's time, or a table's round.
  const isFree = !(byId("tournament") || GAME.table);
  fill(byId("trophy"), text, isFree && { label: pgettext("a trophy", "See it"), run });
  fade(byId("trophy"), SHOWN_MS);
}

/** Take the news away at the next step, unless it is still waiting behind another message. */
export function clearTrophy() {
  if (byId("trophy").offsetParent) fill(byId("trophy"), null);
}
