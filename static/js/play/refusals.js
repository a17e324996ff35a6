/** What the player is told when the server turns a step down, or their money runs low. */

import { request } from "../api.js";
import { noticeCount, notify } from "./notices.js";

export const MOVED_ON = "Play has gone on in another tab or device.";
const WORDS = {
  stale_commitment: `No bet was taken. ${MOVED_ON}`,
  hand_open: "No bet was taken: finish this hand first.",
  hand_settled: "This hand was already finished elsewhere.",
  stale_pay_table: "No bet was taken: the pay table has changed. Look at it before you bet again.",
};

let lowBalanceNotice = null;

export function explainRefusal({ code, message, isWrongOrigin }) {
  if (code === "not_signed_in" || (code === "csrf" && !isWrongOrigin)) {
    const run = () => location.assign(`/accounts/login/?next=${location.pathname}`);
    if ("guest" in document.body.dataset) {
      const action = { label: "Reload", run: () => location.reload() };
      notify("This page is no longer signed in as your guest. Reload it to go on.", { action });
    } else {
      const action = { label: "Sign in", run };
      notify("Your sign-in has expired. Your balance and any open hand are safe.", { action });
    }
  } else {
    notify(WORDS[code] ?? message, { stays: true });
  }
}

/** Says that the balance is too low. With `refill`, it adds that button, or why none is due. */
export async function sayBalanceIsLow(text, refill) {
  notify(text);
  lowBalanceNotice = noticeCount();
  const me = refill && (await request("me/").catch(() => null));
  if (!me || lowBalanceNotice !== noticeCount()) return;
  if (me.refill_refusal) notify(`${text} ${me.refill_refusal}`);
  else notify(text, { action: { label: "Refill", run: refill } });
  lowBalanceNotice = noticeCount();
}

export function clearLowBalanceNotice() {
  if (lowBalanceNotice === noticeCount()) notify(null);
}
