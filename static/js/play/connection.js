/** A seat's transport: its requests to the server, and the moments when it should ask again. */

import { request } from "../api.js";
import { GAME } from "../game.js";
import { gettext } from "../i18n.js";
import { playerKey } from "../storage.js";
import { catchUp } from "./catch-up.js";
import { noticeCount, notify } from "./notices.js";

const otherTabs = new BroadcastChannel(playerKey("steps"));

/** Sends a request until it is answered, and meanwhile tells the player why they are waiting. */
export function send(path, body) {
  const again = body
    ? gettext("Trying again; nothing can be played twice.")
    : gettext("Trying again.");
  const reload = { label: gettext("Reload"), run: () => location.reload() };
  let lastSaid;
  const onDelay = (why) => {
    if (why) notify(`${why} ${again}`, { action: reload });
    else if (lastSaid === noticeCount()) notify(gettext("Connected again."));
    lastSaid = noticeCount();
  };
  return request(path, { body, onDelay });
}

export function sendBet(
  { commitment, shuffleVersion, clientSeed, payTable, wager },
  sparesOpenHands,
) {
  return send(`games/${GAME.slug}/hands/`, {
    commitment,
    shuffle_version: shuffleVersion,
    client_seed: clientSeed,
    pay_table_id: payTable.id,
    side_terms_version: payTable.sideTerms?.version,
    spare_open_hands: sparesOpenHands,
    ...wager,
  });
}

export const sendMove = (hand, move, body) => send(`hands/${hand.id}/${move}/`, body);
export const sendRefill = () => send("me/refill/", {});
export const askForNews = (known) => catchUp(send, GAME.slug, known);
export const tellOtherTabs = () => otherTabs.postMessage(null);

/** Calls `ask` whenever play may have gone on without this page. */
export function whenOutOfDate(ask) {
  otherTabs.onmessage = ask;
  document.addEventListener("visibilitychange", ask);
  addEventListener("online", ask);
  addEventListener("pageshow", (event) => event.persisted && ask());
}
