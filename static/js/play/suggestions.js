/** What the site suggests between hands. It makes each suggestion once, and never again. */

import { byId } from "../dom.js";
import { gettext } from "../i18n.js";
import { option, setOption } from "../options.js";
import { playerKey, recall, remember } from "../storage.js";
import { winSize } from "./fanfare.js";
import { fill } from "./notices.js";

const HANDS_BEFORE_OPTIONS = 4;
const KEY = playerKey("suggestions");

export function suggestAfter(hand) {
  if (byId("tournament")) return; // the clock is running, and the coach is off
  if (byId("suggestion").hasChildNodes()) return; // an earlier one has still to be seen
  const made = recall(KEY, { hands: 0, options: false, signUp: false });
  made.hands++;
  const isGoodWin = winSize(hand) > 1 || hand.total_payout_cents >= 3 * hand.total_stake_cents;
  if ("guest" in document.body.dataset && isGoodWin && !made.signUp) {
    made.signUp = true;
    const run = () => location.assign(`/accounts/signup/?next=${location.pathname}`);
    const text = gettext("Well played! Signing up saves your balance and your hands.");
    fill(byId("suggestion"), text, { label: gettext("Sign up"), run });
  } else if (made.hands >= HANDS_BEFORE_OPTIONS && !made.options) {
    made.options = true;
    suggestOptions();
  }
  remember(KEY, made);
}

/** Take a suggestion away at the next deal, unless it is still waiting behind another message. */
export function clearSuggestion() {
  if (byId("suggestion").offsetParent) fill(byId("suggestion"), null);
}

function suggestOptions() {
  const offer = (label, name, value) => ({
    label,
    run: () => {
      setOption(name, value);
      suggestOptions();
    },
  });
  const offers = [
    ...(option("keepBet") ? [] : [offer(gettext("Keep my bet"), "keepBet", true)]),
    ...(option("coach") === "off" ? [offer(gettext("Coach me"), "coach", "warn")] : []),
  ];
  const text = gettext("Settling in? You can change these under Options at any time.");
  fill(byId("suggestion"), offers.length ? text : null, ...offers);
}
