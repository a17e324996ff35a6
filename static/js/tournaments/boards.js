/** Draw a tournament's two rankings. */

import { byId, element, setText } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { averageMoney, dollars } from "../money.js";
import { hasEnded } from "./watch.js";

const drawn = new WeakMap();

/** Fill a list with an item for each row, unless it already shows these rows. */
export function fillList(list, rows, makeItem) {
  if (drawn.get(list) === JSON.stringify(rows)) return;
  drawn.set(list, JSON.stringify(rows));
  list.replaceChildren(...rows.map(makeItem));
}

// Translators: Entrants for whom a list has no room.
export const andMore = (count) => ngettext("and %(count)s more", "and %(count)s more", count);

/** Make an entrant's name. A number that tells it from another is never cut off with the rest. */
export function entrantName(name) {
  const [, words, number] = name.match(/^(.*?)( \(\d+\))?$/s);
  const className = name.length > 13 ? "entrant long-name" : "entrant";
  const parts = [element("bdi", {}, words), number ? element("span", {}, number) : ""];
  return element("span", { className }, ...parts);
}

/** Show the first `most` of each ranking. */
export function drawBoards(state, most) {
  const { standings, skill, hands, left, you } = state;
  // Translators: An entrant left the tournament after so many hands.
  const leftAfter = (count) => ngettext("left after %(count)s", "left after %(count)s", count);
  const progress = (row) => (row.hasLeft ? leftAfter(row.hands) : `${row.hands}/${hands}`);
  const item = (figure) => (row) =>
    element(
      "li",
      { className: row.name === you?.name ? "you" : "" },
      element("span", { className: "place" }, `${(row.hands && row.place) || "–"}`),
      entrantName(row.name),
      element("small", {}, row.hands < hands ? progress(row) : ""),
      element("b", {}, figure(row)),
    );
  const byScore = item((row) => dollars(row.score_cents));
  const byCost = item((row) => averageMoney(row.cost_microcents / 1e6));
  const withLeaving = (row) => ({ ...row, hasLeft: left.includes(row.number) });
  fillList(byId("winnings"), standings.slice(0, most).map(withLeaving), byScore);
  fillList(byId("skill"), skill.slice(0, most), byCost);

  const others = standings.length > most ? andMore(standings.length - most) : "";
  const nobody = hasEnded(state) ? gettext("Nobody entered.") : gettext("Nobody has entered yet.");
  setText(byId("winnings-more"), standings.length ? others : nobody);
  const rule = gettext("A place here takes playing every hand yourself.");
  setText(byId("skill-more"), skill.some(({ place }) => place) ? "" : rule);
}
