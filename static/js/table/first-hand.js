/** What the table does for someone new to it: two hints, a nudge, and one question. */

import { byId } from "../dom.js";
import { gettext } from "../i18n.js";
import { briefDollars } from "../money.js";
import { option } from "../options.js";
import { Tips } from "../play/tips.js";
import { handName } from "./hand-names.js";

export function tableTips(table, seat) {
  const needsChips = () => seat.canBet && table.anteCents < seat.payTable.min_ante_cents;
  const tips = new Tips(seat, [
    {
      at: "rack",
      text: () =>
        gettext("Start here: tap a chip, then %(button)s.", { button: byId("deal").textContent }),
      isDue: needsChips,
    },
    {
      at: "deciding",
      text: () => gettext("Bet on your hand, or fold. Any pair is worth a bet."),
      isDue: () => seat.isOpen && !seat.decision,
    },
  ]);
  tips.nudgeOn(byId("deal"), {
    get at() {
      return seat.lastBet ? "repeat" : "rack";
    },
    text: () =>
      seat.lastBet
        ? gettext("Put down an ante first: press Rebet, or tap a chip.")
        : gettext("Put down an ante first: %(least)s or more.", {
            least: briefDollars(seat.payTable.min_ante_cents),
          }),
    isDue: needsChips,
  });
  return tips;
}

/** Object to folding a pair or better. */
export function objectionToFolding(hand) {
  if (!option("askFirst") || hand.category === "high_card") return null;
  return {
    title: gettext("You have a good hand: %(hand)s.", { hand: handName(hand.cards) }),
    text: gettext("If you fold, you lose your ante whatever the dealer holds."),
  };
}
