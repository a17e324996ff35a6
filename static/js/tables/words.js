/** What the dealer says at a shared table. */

import { GAME } from "../game.js";
import { gettext, LANGUAGE, ngettext, pgettext } from "../i18n.js";
import { briefDollars } from "../money.js";

const list = new Intl.ListFormat(LANGUAGE);
const BRIEF_CATEGORIES = {
  royal_flush: pgettext("brief hand", "Royal"),
  straight_flush: pgettext("brief hand", "Str. flush"),
  // Translators: A "brief hand" has room for about ten letters, at another player's seat.
  four_of_a_kind: pgettext("brief hand", "Quads"),
  full_house: pgettext("brief hand", "Full house"),
  three_of_a_kind: pgettext("brief hand", "Trips"),
  two_pairs: pgettext("brief hand", "Two pairs"),
  high_card: pgettext("brief hand", "High card"),
};

/** Keep a name in another script from reordering the words around it. */
export const named = ({ name }) => `\u2068${name}\u2069`;

export function signed(cents) {
  if (cents === 0) return pgettext("neither up nor down", "even");
  return (cents > 0 ? "+" : "−") + briefDollars(Math.abs(cents));
}

export function briefHand({ outcome, category }) {
  return outcome === "folded"
    ? pgettext("at a seat", "Folded")
    : (BRIEF_CATEGORIES[category] ?? GAME.labels[category]);
}

export function result({ total_payout_cents, total_stake_cents }) {
  const cents = total_payout_cents - total_stake_cents;
  if (cents === 0) return pgettext("a player's result", "breaks even");
  const amount = briefDollars(Math.abs(cents));
  return cents > 0
    ? pgettext("a player's result", "wins %(amount)s", { amount })
    : pgettext("a player's result", "loses %(amount)s", { amount });
}

function waitingFor({ round, seats }) {
  const isAwaited = (each) =>
    round.stage === "antes"
      ? !each.ante_cents && !each.is_away
      : each.ante_cents && !each.has_decided;
  const awaited = seats.filter(isAwaited);
  if (awaited.length > 2)
    return ngettext(
      "Waiting for %(count)s player",
      "Waiting for %(count)s players",
      awaited.length,
    );
  if (awaited.length)
    return gettext("Waiting for %(names)s", { names: list.format(awaited.map(named)) });
  return round.undecided.length > 0 ? gettext("Waiting for a player who has left") : "";
}

/** Give the headline for the state of the table, or nothing where the felt's own is true. */
export function headline(seat, felt) {
  const { shown: table, own, decision } = seat;
  const { stage, is_open } = table.round;
  if (seat.isOpen && felt.hand) {
    // Once the house has decided for them, it is too late to ask.
    if (!decision) return own?.has_decided ? [] : undefined;
    return [
      decision === "bet" ? pgettext("headline", "You bet.") : pgettext("headline", "You fold."),
      seat.busy ? "" : waitingFor(table),
    ];
  }
  if (seat.isOpen || (seat.busy && felt.isDealt)) return felt.hand ? undefined : [];
  if (seat.isShuffling)
    return [
      pgettext("headline", "Shuffling"),
      pgettext("after Shuffling", "with everyone’s seeds"),
    ];
  if (!own) return felt.hand ? undefined : watching(table, seat.isWaiting);
  if (own.is_away)
    return [
      pgettext("headline", "You are away."),
      pgettext("after a headline", "Tap to come back"),
    ];
  if (stage === "decisions")
    return [pgettext("headline", "You can play"), pgettext("after You can play", "the next round")];
  if (!is_open) return [pgettext("headline", "Closed for now"), ""];
  if (seat.isAnteUp) return [pgettext("headline", "Ready."), waitingFor(table)];
  const isReady = !felt.hand && felt.anteCents >= seat.payTable.min_ante_cents;
  return isReady
    ? [pgettext("headline", "Press Ante up"), pgettext("after a headline", "or add chips")]
    : undefined;
}

function watching({ seats, you_were_sent_away }, isWaiting) {
  if (you_were_sent_away) return [pgettext("headline", "You are watching"), ""];
  if (seats.length < GAME.table.seats)
    return [pgettext("headline", "Take a seat"), pgettext("after Take a seat", "to play")];
  return [
    pgettext("headline", "The table is full."),
    isWaiting ? pgettext("after a headline", "You take the next seat") : "",
  ];
}

/** Say how long is left, if the table is on the clock for something that people do. */
export function timeLeft({ round }, seconds) {
  if (seconds === null || round.stage === "seeds") return undefined;
  return round.stage === "antes"
    ? gettext("Antes close in %(seconds)s s", { seconds })
    : gettext("Showdown in %(seconds)s s at most", { seconds });
}
