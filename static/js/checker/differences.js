/** Compare what this browser works out with what the site gave, and word any difference. */

import { gettext, pgettext } from "../i18n.js";
import { dollars } from "../money.js";

const LABELS = {
  // Translators: A "checked value" begins a line: "payout: should be $5, but the site gave $4".
  seed_hash: pgettext("checked value", "SHA-256 of the seed"),
  commitment: pgettext("checked value", "commitment"),
  shuffle_version: pgettext("checked value", "shuffle version"),
  client_seed: pgettext("checked value", "client seed"),
  hash: pgettext("checked value", "hash"),
  state: pgettext("checked value", "state"),
  seat: pgettext("checked value", "seat"),
  seats: pgettext("checked value", "the seats in order"),
  coin_cents: pgettext("checked value", "coin"),
  coins: pgettext("checked value", "coins"),
  lines: pgettext("checked value", "lines"),
  lines_drawn: pgettext("checked value", "lines drawn"),
  ante_cents: pgettext("checked value", "ante"),
  side_bet: pgettext("checked value", "side bet"),
  decision: pgettext("checked value", "decision"),
  shown: pgettext("checked value", "the deal"),
  dealt: pgettext("checked value", "dealt"),
  cards: pgettext("checked value", "cards"),
  up_card: pgettext("checked value", "the up card"),
  dealer_cards: pgettext("checked value", "dealer cards"),
  category: pgettext("checked value", "category"),
  outcome: pgettext("checked value", "outcome"),
  stake_cents: pgettext("checked value", "stake"),
  payout_cents: pgettext("checked value", "payout"),
  meter_cents: pgettext("checked value", "meter"),
};

// Translators: The value is another "checked value": "line 7 payout". Nothing may agree with it.
export const onLine = (line) => (value) => gettext("line %(line)s %(value)s", { line, value });
export const atSeat = (seat) => (value) => gettext("seat %(seat)s %(value)s", { seat, value });
export const ofTheSideBet = (value) => gettext("side bet %(value)s", { value });

const spelled = (value) => (Array.isArray(value) ? value.join(" ") || "none" : `${value}`);

/**
 * Give a list of the one fault, or an empty list. `where` adds a line or a seat to its label.
 * Values are compared before they are worded, so that no translation can hide a difference.
 */
export function differ(name, expected, found, where = (label) => label) {
  const isMoney = (value) => name.endsWith("_cents") && Number.isInteger(value);
  if (spelled(expected) === spelled(found) && isMoney(expected) === isMoney(found)) return [];
  const describe = (value) => {
    if (isMoney(value)) return dollars(value);
    return spelled(value) === "none" ? pgettext("no cards, or no seat", "none") : spelled(value);
  };
  const values = {
    value: where(LABELS[name] ?? name),
    expected: describe(expected),
    found: describe(found),
  };
  return [gettext("%(value)s: should be %(expected)s, but the site gave %(found)s", values)];
}
