/** What the machine does for someone new to it: three hints, a nudge, and one question. */

import { byId } from "../dom.js";
import { GAME } from "../game.js";
import { gettext } from "../i18n.js";
import { option } from "../options.js";
import { Tips } from "../play/tips.js";

export function machineTips(machine, seat) {
  const needsCoins = () => !seat.isOpen && machine.coins === 0;
  const tips = new Tips(seat, [
    {
      at: "bet-max",
      text: () => gettext("Start here: press Bet Max, then Deal."),
      isDue: needsCoins,
    },
    {
      at: "hand",
      text: () => gettext("Tap any cards to keep, then press Draw."),
      isDue: () => seat.isOpen,
    },
    {
      at: "deal",
      text: () => gettext("Held all you want? Draw replaces the rest."),
      isDue: () => seat.isOpen && machine.holds.length > 0,
    },
  ]);
  tips.nudgeOn(byId("deal"), {
    at: "coin",
    text: () => gettext("Put in a coin first."),
    isDue: needsCoins,
  });
  return tips;
}

/** Object to drawing five new cards when the hand already pays. */
export function objectionToDiscarding(hand, hold) {
  const pays = hand.pay_table.prizes[hand.category]?.[hand.coins - 1] > 0;
  if (!option("askFirst") || hold.length > 0 || !pays) return null;
  return {
    title: gettext("You have a winner: %(hand)s.", { hand: GAME.labels[hand.category] }),
    text: gettext("Nothing is held, so Draw would throw it away."),
  };
}
