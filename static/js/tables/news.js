/** Tell the player what has changed at the table: their own news on show, the others' spoken. */

import { byId } from "../dom.js";
import { GAME } from "../game.js";
import { gettext } from "../i18n.js";
import { notify } from "../play/notices.js";
import { handName } from "../table/hand-names.js";
import { named, result } from "./words.js";

export function tellWhatHappened(now, before) {
  const own = ownNews(now, before);
  if (own) notify(own, { stays: true });
  const spoken = before ? [...showdown(now, before), ...comingsAndGoings(now, before)] : [];
  if (spoken.length) speak(spoken.join(" "));
}

export function speak(text) {
  byId("table-news").textContent = text;
}

function ownNews(now, before) {
  const { round, your_refusal: refusal } = now;
  if (now.you_were_sent_away && !before?.you_were_sent_away)
    return gettext("Whoever opened this table has sent you away. You can still play at another.");
  const isNewRound = before && round.commitment !== before.round.commitment;
  const hadAntes =
    isNewRound &&
    before.round.stage !== "decisions" &&
    before.seats.some((each) => each.ante_cents);
  if (hadAntes && round.called_off && round.called_off.code !== "all_left_out")
    return [round.called_off.detail, gettext("The antes were cancelled, and no money moved.")].join(
      " ",
    );
  const isRecent = refusal && (before || refusal.round >= round.number - 1);
  if (isRecent && now.your_seat && refusal.round !== before?.your_refusal?.round)
    return [gettext("You were left out of a round, and paid nothing."), refusal.detail].join(" ");
  if (before?.your_seat && !now.your_seat)
    return gettext(
      "You no longer have a seat here. One is freed after ten minutes without an ante, or if you leave in another tab.",
    );
  if (before && round.stage === "antes" && round.pay_table_id !== before.round.pay_table_id)
    return gettext("The pay table has changed.");
  return null;
}

function showdown({ last_round: last, your_id }, before) {
  if (last?.state !== "settled" || last.commitment === before.last_round?.commitment) return [];
  return last.hands.filter(({ id }) => id !== your_id).map(describePlay);
}

function describePlay(hand) {
  const values = { name: named(hand), hand: handName(hand.cards), result: result(hand) };
  if (hand.outcome === "folded")
    return gettext("%(name)s folded %(hand)s, and %(result)s.", values);
  // Translators: Spoken: "Ana bet Pair of tens, and wins $15." The hand's name cannot be inflected.
  return gettext("%(name)s bet %(hand)s, and %(result)s.", values);
}

function comingsAndGoings(now, before) {
  const others = (table) => table.seats.filter(({ id }) => id !== table.your_id);
  const seatIn = (table, { id }) => table.seats.find((each) => each.id === id);
  const hasReacted = (each) =>
    each.reaction && each.reacted_at !== seatIn(before, each)?.reacted_at;
  return [
    ...others(now)
      .filter((each) => !seatIn(before, each))
      .map((each) => gettext("%(name)s sits down.", { name: named(each) })),
    ...others(before)
      .filter((each) => !seatIn(now, each))
      .map((each) => gettext("%(name)s has left.", { name: named(each) })),
    ...others(now)
      .filter(hasReacted)
      .map((each) => `${named(each)}: ${GAME.table.reactions[each.reaction]}`),
  ];
}
