/** The time played and the net result, which the server counts over all games, and the reminder. */

import { byId, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { dollars } from "../money.js";
import { option } from "../options.js";
import { playerKey, recall, remember } from "../storage.js";

const MINUTE_MS = 60_000;

/** Give the current sitting. It is null until a hand is played, and again after a break. */
function current() {
  const sitting = recall(playerKey("sitting"));
  return sitting && Date.now() < sitting.endsAt ? sitting : null;
}

/** Take the server's account of the sitting, once any result in it is on show. */
export function noteSitting(told) {
  const [now, before] = [Date.now(), current()];
  if (!told) return remember(playerKey("sitting"), null);
  // The server's clock may differ from this one, so it gives durations and not times of day.
  const startedAt = Math.min(now - 1000 * told.seconds, before?.startedAt ?? now);
  remember(playerKey("sitting"), {
    startedAt,
    endsAt: now + 1000 * told.ends_in_seconds,
    remindedAt: before?.remindedAt ?? startedAt,
    netCents: told.net_cents,
  });
}

export function isReminderDue() {
  const [sitting, everyMs] = [current(), option("reminder") * MINUTE_MS];
  const isInTheWay = document.hidden || document.querySelector("dialog[open]");
  return Boolean(sitting && everyMs && !isInTheWay) && Date.now() - sitting.remindedAt >= everyMs;
}

export function showSitting({ mayRemind }) {
  const sitting = current();
  const minutes = sitting ? Math.floor((Date.now() - sitting.startedAt) / MINUTE_MS) : 0;
  const played = describeDuration(minutes);
  const netCents = sitting?.netCents ?? 0;
  setText(byId("played"), played);
  setText(byId("net"), `${netCents > 0 ? "+" : ""}${dollars(netCents)}`);

  if (mayRemind && isReminderDue()) {
    remember(playerKey("sitting"), { ...sitting, remindedAt: Date.now() });
    setText(byId("reminder-text"), reminder(played, netCents));
    byId("reminder-dialog").showModal();
  }
}

function describeDuration(allMinutes) {
  const [hours, minutes] = [Math.floor(allMinutes / 60), allMinutes % 60];
  return hours
    ? gettext("%(hours)s h %(minutes)s min", { hours, minutes })
    : gettext("%(minutes)s min", { minutes });
}

function reminder(time, netCents) {
  const values = { time, amount: dollars(Math.abs(netCents)) };
  if (netCents > 0)
    return gettext("You have played for %(time)s, and you are up %(amount)s.", values);
  if (netCents < 0)
    return gettext("You have played for %(time)s, and you are down %(amount)s.", values);
  return gettext("You have played for %(time)s, and you are even.", values);
}
