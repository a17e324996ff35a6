/** Draws the lines after the first, above the hand, and the prize on each line. */

import { cardNames, isJoker } from "../cards.js";
import { byId, cardDrawing, element } from "../dom.js";
import { GAME } from "../game.js";
import { gettext, pgettext } from "../i18n.js";
import { briefDollars } from "../money.js";

// On a phone, a line has room for a prize of about this many letters.
const SHORT_PRIZE = 18;
const BRIEF_NAMES = {
  natural_royal_flush: GAME.wildCards.length
    ? pgettext("brief hand", "Natural Royal")
    : pgettext("brief hand", "Royal"),
  wild_royal_flush: pgettext("brief hand", "Wild Royal"),
  four_deuces_with_ace: pgettext("brief hand", "Four Deuces + Ace"),
  ...(GAME.slug === "double-joker" && {
    natural_royal_flush: pgettext("brief hand", "Royal, no joker"),
    wild_royal_flush: pgettext("brief hand", "Royal with a joker"),
  }),
};

/**
 * Show `count` lines, the first of which is the hand itself.
 * `draws` has those that are drawn so far. Each of the others shows the `held` cards.
 */
export function drawLines(count, draws, held) {
  const list = byId("lines");
  byId("play").dataset.lines = count;
  byId("play").classList.toggle("several", count > 1);
  if (list.childElementCount !== count - 1) {
    list.replaceChildren(...Array.from({ length: count - 1 }, emptyLine));
  }
  for (const [index, item] of [...list.children].entries()) {
    const [line, [row, prize]] = [draws[index + 1], item.children];
    const cards = line?.cards ?? held;
    for (const [place, card] of cards.entries()) {
      const shown = row.children[place];
      if (shown.dataset.card !== (card ?? "back")) shown.replaceWith(smallCard(card ?? "back"));
      row.children[place].classList.toggle("wild", GAME.wildCards.includes(card));
    }
    const names = cardNames(cards.filter(Boolean)) || gettext("face down");
    row.setAttribute(
      "aria-label",
      gettext("Line %(line)s: %(cards)s", { line: index + 2, cards: names }),
    );
    item.classList.toggle("lost", line?.payout_cents === 0);
    showPrize(prize, line);
  }
  showPrize(byId("first-prize"), count > 1 ? draws[0] : null);
}

/** Draw a card that keeps its top, with its rank and suit, if it has too little height. */
function smallCard(card) {
  const drawing = cardDrawing(card);
  const hasAnIndex = card !== "back" && !isJoker(card);
  if (hasAnIndex) drawing.setAttribute("viewBox", "0 0 250 400");
  drawing.setAttribute("preserveAspectRatio", hasAnIndex ? "xMidYMin slice" : "xMidYMid slice");
  return drawing;
}

function emptyLine() {
  const backs = Array.from({ length: 5 }, () => smallCard("back"));
  const row = element("span", { className: "cards" }, ...backs);
  row.setAttribute("role", "img");
  return element("li", {}, row, element("p", { className: "prize" }));
}

function showPrize(label, line) {
  if (!line?.payout_cents) return label.replaceChildren();
  const name = BRIEF_NAMES[line.category] ?? GAME.labels[line.category];
  label.replaceChildren(name, " ", element("b", {}, briefDollars(line.payout_cents)));
  label.classList.toggle("long", label.textContent.length > SHORT_PRIZE);
}
