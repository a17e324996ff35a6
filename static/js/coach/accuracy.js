/** How well the player has played in this sitting, for those who ask to see it. */

import { request } from "../api.js";
import { byId } from "../dom.js";
import { gettext, number } from "../i18n.js";
import { option } from "../options.js";

let askedAfter;

/** Show the accuracy, and fetch it again whenever `hand` has just been settled. */
export async function showAccuracy(hand) {
  byId("accuracy").hidden = !option("showAccuracy");
  const settled = hand?.state === "settled" ? hand.id : (askedAfter ?? "none");
  if (!option("showAccuracy") || settled === askedAfter) return;
  askedAfter = settled;
  const told = await request("me/accuracy/").catch(() => null);
  if (!told || askedAfter !== settled) return;
  const { decisions, mistakes } = told;
  const counts = { best: number(decisions - mistakes), all: number(decisions) };
  // Translators: How many of the player's decisions were the best play. Space is tight.
  byId("accuracy").textContent = decisions ? gettext("%(best)s/%(all)s best", counts) : "";
}
