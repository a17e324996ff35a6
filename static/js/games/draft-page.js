/** The draft of a pay table. Odds that were worked out for another draft are taken off the page. */

import { byId } from "../dom.js";

const number = (cell) => Number(cell.value.replace(/[,\s]/g, ""));

for (const row of byId("draft").querySelectorAll("tbody tr")) {
  const [first, ...others] = row.querySelectorAll("input");
  const multiples = new Map(others.map((cell, place) => [cell, place + 2]));
  for (const [cell, times] of multiples) {
    if (cell.value && number(cell) !== times * number(first)) multiples.delete(cell);
    cell.addEventListener("input", () => multiples.delete(cell));
  }
  first.addEventListener("input", () => {
    for (const [cell, times] of multiples) cell.value = times * number(first) || "";
  });
}

byId("draft").addEventListener("input", () => {
  byId("priced").classList.add("stale");
  byId("stale").hidden = false;
});
