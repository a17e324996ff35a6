/** Draws the lines after the first, above the hand, and the prize on each line. */

import { cardNames } from "../cards.js";
import { byId, cardDrawing, element } from "../dom.js";
import { GAME } from "../game.js";
import { briefDollars } from "../money.js";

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
      if (shown.dataset.card !== (card ?? "back")) shown.replaceWith(cardDrawing(card ?? "back"));
      row.children[place].classList.toggle("wild", GAME.wildCards.includes(card));
    }
    const names = cardNames(cards.filter(Boolean)) || "face down";
    row.setAttribute("aria-label", `Line ${index + 2}: ${names}`);
    item.classList.toggle("lost", line?.payout_cents === 0);
    showPrize(prize, line);
  }
  showPrize(byId("first-prize"), count > 1 ? draws[0] : null);
}

function emptyLine() {
  const backs = Array.from({ length: 5 }, () => cardDrawing("back"));
  const row = element("span", { className: "cards" }, ...backs);
  row.setAttribute("role", "img");
  return element("li", {}, row, element("p", { className: "prize" }));
}

function showPrize(label, line) {
  if (!line?.payout_cents) return label.replaceChildren();
  const name = element("span", {}, GAME.labels[line.category]);
  label.replaceChildren(name, " ", element("b", {}, briefDollars(line.payout_cents)));
}
