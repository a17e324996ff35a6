/** A machine's wagers and decisions, for the pages. A decision is the array of places held. */

import { cardName, cardNames, groups, isJoker, rankPlural, shortName } from "../cards.js";
import { cardDrawing, element } from "../dom.js";
import { GAME } from "../game.js";
import { gettext, pgettext } from "../i18n.js";
import { briefDollars } from "../money.js";

export const RANKED_BY = gettext("Ranked by average prize per coin. Open one for its odds.");

export const wagerCents = ({ coin_cents, coins, lines }) => lines * coins * coin_cents;
export const leastToPlayCents = () => GAME.coinCents[0];
export const describePracticeWager = (coins, coinCents) =>
  gettext("Costs are for a %(bet)s bet: %(coins)s × %(coin)s.", {
    bet: briefDollars(coins * coinCents),
    coins,
    coin: briefDollars(coinCents),
  });
export const describeEstimate = (own, best) =>
  gettext("Judged by these hands, your return is %(own)s. With best play it is %(best)s.", {
    own,
    best,
  });
export const winSize = (hand) =>
  Math.max(...hand.draws.map((line) => GAME.winSizes[line.category] ?? 0));
export const bestLine = ({ draws }) =>
  draws.reduce((best, line) => (line.payout_cents > best.payout_cents ? line : best));

export const decisionIn = (choice) => choice.hold;
export const placesHeld = (hold) => hold;
export const nameAsRival = (name) => name;

const DRAWING_FIVE = {
  hint: gettext("Coach: draw five new cards."),
  best: gettext("The best play is to draw five new cards."),
  byPlayer: gettext("Best play: you drew five new cards."),
  byHouse: gettext("Best play: the house drew five new cards."),
  costs: (cost) => gettext("Drawing five new cards costs %(cost)s on average.", { cost }),
  bestOn: (machine) =>
    gettext("On %(machine)s, the best play is to draw five new cards.", { machine }),
};

export function describeDecision(hold, dealt) {
  if (hold.length === 0) return DRAWING_FIVE;
  const cards = nameOf(hold.map((place) => dealt[place]));
  return {
    // Translators: Here and below, the cards are "K♠ Q♠", or a message of the context "held cards".
    hint: gettext("Coach: hold %(cards)s.", { cards }),
    best: gettext("The best play is to hold %(cards)s.", { cards }),
    byPlayer: gettext("Best play: you held %(cards)s.", { cards }),
    byHouse: gettext("Best play: the house held %(cards)s.", { cards }),
    costs: (cost) => gettext("Holding %(cards)s costs %(cost)s on average.", { cards, cost }),
    bestOn: (machine) =>
      gettext("On %(machine)s, the best play is to hold %(cards)s.", { machine, cards }),
  };
}

/** Name held cards as a player would: "the pair of tens", "the three kings", or card by card. */
function nameOf(held) {
  // Translators: Each "held cards" is the object of "hold", and must fit any rank.
  if (held.length === 5) return pgettext("held cards", "all five");
  const ranks = held.some(isJoker) ? [] : groups(held);
  if (ranks.length === 0 || ranks.at(-1).count === 1) return held.map(shortName).join(" ");
  const [first, second] = ranks.map(({ rank }) => rankPlural(rank));
  if (second) return pgettext("held cards", "the %(first)s and %(second)s", { first, second });
  if (held.length === 2) return pgettext("held cards", "the pair of %(ranks)s", { ranks: first });
  if (held.length === 3) return pgettext("held cards", "the three %(ranks)s", { ranks: first });
  return pgettext("held cards", "the four %(ranks)s", { ranks: first });
}

export function drawDecision(hold, cards) {
  const drawings = cards.map((card, place) => {
    const drawing = cardDrawing(card);
    drawing.classList.toggle("discarded", !hold.includes(place));
    return drawing;
  });
  const row = element("span", { className: "cards" }, ...drawings);
  row.setAttribute("role", "img");
  const held = cardNames(hold.map((place) => cards[place]));
  row.setAttribute("aria-label", held ? holdLabel(held) : gettext("Hold nothing"));
  return row;
}

// Translators: Spoken. The cards are names with no article: "ace of spades, two of clubs".
const holdLabel = (cards) => gettext("Hold %(cards)s", { cards });

/** Name the button that holds a card, which may still be face down. */
export function nameHoldButton(card, place) {
  return card ? holdLabel(cardName(card)) : gettext("Hold card %(number)s", { number: place + 1 });
}
