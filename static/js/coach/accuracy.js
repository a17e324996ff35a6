/** How well the player has played in this sitting, for those who ask to see it. */

import { request } from "../api.js";
import { byId } from "../dom.js";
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
  byId("accuracy").textContent = decisions ? `${decisions - mistakes}/${decisions} best` : "";
}
