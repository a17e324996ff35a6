/** Draw a tournament's two rankings. */

import { byId, element } from "../dom.js";
import { dollars } from "../money.js";
import { setText } from "./watch.js";

const drawn = new WeakMap();

/** Fill a list with an item for each row, unless it already shows these rows. */
export function fillList(list, rows, makeItem) {
  if (drawn.get(list) === JSON.stringify(rows)) return;
  drawn.set(list, JSON.stringify(rows));
  list.replaceChildren(...rows.map(makeItem));
}

function cost(microcents) {
  const cents = microcents / 1e6;
  return cents < 99.5 ? `${Number(cents.toPrecision(2))}¢` : dollars(Math.round(cents));
}

/** Show the first `most` of each ranking. */
export function drawBoards({ standings, skill, hands, stage, you }, most) {
  const item = (figure) => (row) =>
    element(
      "li",
      { className: row === you ? "you" : "" },
      element("span", { className: "place" }, `${(row.hands && row.place) || "–"}`),
      element("bdi", { className: row.name.length > 13 ? "long-name" : "" }, row.name),
      element("small", {}, row.hands < hands ? `${row.hands}/${hands}` : ""),
      element("b", {}, figure(row)),
    );
  const byScore = item((row) => dollars(row.score_cents));
  const byCost = item((row) => cost(row.cost_microcents));
  fillList(byId("winnings"), standings.slice(0, most), byScore);
  fillList(byId("skill"), skill.slice(0, most), byCost);

  const hasEnded = stage === "ended" || stage === "final";
  const others = standings.length > most ? `and ${standings.length - most} more` : "";
  const nobody = hasEnded ? "Nobody entered." : "Nobody has entered yet.";
  setText(byId("winnings-more"), standings.length ? others : nobody);
  const rule = "A place here takes playing every hand yourself.";
  setText(byId("skill-more"), skill.some(({ place }) => place) ? "" : rule);
}
