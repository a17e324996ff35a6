/** What the machine says. */

import { cardNames } from "../cards.js";
import { GAME } from "../game.js";
import { gettext, ngettext, pgettext } from "../i18n.js";
import { bestLine } from "../kinds/draw-poker.js";
import { briefDollars, dollars } from "../money.js";
import { hasAPair } from "./stand-ins.js";

/** Give the headline before a deal, and the line beside it. */
export function invitation(coins, lines) {
  // Translators: A "headline" is short and bold, and shares one line of a phone with what follows.
  if (coins) return [pgettext("headline", "Press deal"), pgettext("after a headline", "good luck")];
  return [
    pgettext("headline", "Insert coins"),
    lines > 1
      ? pgettext("after Insert coins", "play 1 to 5 on each line")
      : pgettext("after Insert coins", "play 1 to 5"),
  ];
}

/** Give the headline for a hand, and the line beside it. */
export function verdict(hand) {
  const made = hand.category === "nothing" ? null : GAME.labels[hand.category];
  if (hand.state === "open") {
    return made
      ? [made, pgettext("after a hand's name", "Hold it, or draw for more")]
      : [
          pgettext("headline", "Hold the cards you want"),
          pgettext("after a headline", "then draw"),
        ];
  }
  if (hand.state === "void")
    return [pgettext("headline", "Void hand"), pgettext("after a headline", "bet refunded")];
  if (hand.payout_cents > 0) {
    const isOneOfSeveral = hand.draws.some((line) => line.category !== bestLine(hand).category);
    const name = GAME.labels[bestLine(hand).category];
    const best = isOneOfSeveral ? pgettext("headline", "Best: %(hand)s", { hand: name }) : name;
    return [best, describePayout(hand)];
  }
  if (hand.lines === 1 && hasAPair(hand.cards))
    return [pgettext("headline", "One pair"), GAME.aboutALosingPair];
  return [pgettext("headline", "No win"), pgettext("after a headline", "play again")];
}

function describePayout({ payout_cents: paid, stake_cents: staked, draws }) {
  if (paid === staked) return pgettext("after a hand's name", "bet returned");
  const amounts = { paid: dollars(paid), staked: dollars(staked) };
  if (paid < staked)
    return pgettext("after a hand's name", "%(paid)s back, of %(staked)s", amounts);
  const paying = draws.filter((line) => line.payout_cents).length;
  if (paying === 1) return pgettext("after a hand's name", "pays %(paid)s", amounts);
  return ngettext("%(count)s line pays %(paid)s", "%(count)s lines pay %(paid)s", paying, amounts);
}

export function describeReturn(table, percent, coins) {
  if (!table)
    return ngettext(
      "Pays back %(percent)s with best play on %(count)s coin",
      "Pays back %(percent)s with best play on %(count)s coins",
      coins,
      { percent },
    );
  return ngettext(
    // Translators: The table is a name, such as "9/6 Jacks or Better". This has one line of a phone.
    "%(table)s pays back %(percent)s with best play on %(count)s coin",
    "%(table)s pays back %(percent)s with best play on %(count)s coins",
    coins,
    { table, percent },
  );
}

export function spokenBet({ coins, coinCents, lines }) {
  const bet = { coins, coin: briefDollars(coinCents) };
  // Translators: Spoken. "Bet" is a noun: this is what has been put in.
  if (lines === 1) return gettext("Bet %(coins)s × %(coin)s", bet);
  return ngettext(
    "Bet %(coins)s × %(coin)s on %(count)s line",
    "Bet %(coins)s × %(coin)s on each of %(count)s lines",
    lines,
    bet,
  );
}

export function spoken(hand) {
  const said = `${verdict(hand).join(", ")}.`;
  if (!(hand.draws?.length > 1)) {
    const cards = cardNames(hand.cards);
    const shown =
      hand.state === "open"
        ? gettext("Dealt: %(cards)s.", { cards })
        : gettext("Final hand: %(cards)s.", { cards });
    return `${shown} ${said}`;
  }
  const prizes = hand.draws.map(({ category, payout_cents }, index) => {
    const values = { line: index + 1, hand: GAME.labels[category], prize: dollars(payout_cents) };
    return payout_cents && gettext("Line %(line)s: %(hand)s, %(prize)s.", values);
  });
  return [said, ...prizes.filter(Boolean)].join(" ");
}
