/** What the player is told when the server turns a step down, or their money runs low. */

import { Problem, request } from "../api.js";
import { byId } from "../dom.js";
import { GAME } from "../game.js";
import { dollars } from "../money.js";
import { sendRefill, tellOtherTabs } from "./connection.js";
import { noticeCount, notify } from "./notices.js";

export const MOVED_ON = "Play has gone on in another tab or device.";
const WORDS = {
  stale_commitment: `No bet was taken. ${MOVED_ON}`,
  hand_open: "No bet was taken: finish this hand first.",
  hand_settled: "This hand was already finished elsewhere.",
};

let lowBalanceNotice = null;

export const goToTheHandOf = (game) => ({
  label: "Go to your open hand",
  run: () => location.assign(`/${game}/`),
});

export function explainRefusal({ code, message, isWrongOrigin, openGame }) {
  if (openGame) {
    notify("No bet was taken.", { action: goToTheHandOf(openGame) });
  } else if (code === "not_signed_in" || (code === "csrf" && !isWrongOrigin)) {
    const run = () => location.assign(`/accounts/login/?next=${location.pathname}`);
    if ("guest" in document.body.dataset) {
      const action = { label: "Reload", run: () => location.reload() };
      notify("This page is no longer signed in as your guest. Reload it to go on.", { action });
    } else {
      const action = { label: "Sign in", run };
      notify("Your sign-in has expired. Your balance and any open hand are safe.", { action });
    }
  } else if (code === "stale_pay_table") {
    notify(`No bet was taken: ${message[0].toLowerCase()}${message.slice(1)}`, { stays: true });
  } else {
    notify(WORDS[code] ?? message, { stays: true });
  }
}

/**
 * Say that the balance is too low. With `onRefill`, add that button, or why none is due.
 * `openGame` is another game in which the player has an open hand, which holds a refill up.
 */
export async function sayBalanceIsLow(text, onRefill, openGame) {
  notify(text);
  lowBalanceNotice = noticeCount();
  const me = onRefill && (await request("me/").catch(() => null));
  if (!me || lowBalanceNotice !== noticeCount()) return;
  if (me.refill_refusal)
    notify(`${text} ${me.refill_refusal}`, { action: openGame && goToTheHandOf(openGame) });
  else notify(text, { action: { label: "Refill", run: onRefill } });
  lowBalanceNotice = noticeCount();
}

/**
 * Ask for a refill, `sync` the seat, and tell the player how it went.
 * A refill whose answer was lost is refused the second time, so only the balance shows it worked.
 */
export async function refill(seat, sync) {
  const beforeCents = seat.balanceCents;
  const refusal = await sendRefill().catch((error) => error);
  tellOtherTabs();
  await sync();
  if (!(refusal instanceof Problem) || seat.balanceCents > beforeCents)
    notify("Refilled. Good luck.");
  else explainRefusal(refusal);
}

/** Say that the balance does not cover the open hand's bet, and what the player can do. */
export function sayHandIsShort(neededCents, balanceCents, openGame) {
  const text = `Betting needs ${dollars(neededCents)}, and you have ${dollars(balanceCents)}.`;
  if (openGame) {
    const action = { ...goToTheHandOf(openGame), label: "Go to your other hand" };
    notify(`${text} Your other open hand may win the rest: this one will wait.`, { action });
  } else if (balanceCents < GAME.leastBetElsewhereCents || byId("notice").dataset.barred) {
    notify(`${text} Fold to finish this hand. Any refill comes after that.`, { stays: true });
  } else {
    const action = { label: "Other games", run: () => byId("games-dialog").showModal() };
    notify(`${text} Fold, or win the rest at another game: this hand will wait.`, { action });
  }
  lowBalanceNotice = noticeCount();
}

export function clearLowBalanceNotice() {
  if (lowBalanceNotice === noticeCount()) notify(null);
}
