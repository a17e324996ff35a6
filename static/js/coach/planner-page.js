/** The planner's page: bring its error or its answer into view, and carry its form between games. */

import { byId } from "../dom.js";

const form = byId("plan");

form.addEventListener("input", () => {
  if (byId("busy")) {
    window.stop(); // or the page's next try would erase what is being typed
    byId("busy").remove();
  }
  for (const tab of document.querySelectorAll(".tabs a")) {
    const query = new URLSearchParams(new FormData(form));
    query.set("from", query.get("game"));
    query.set("game", new URLSearchParams(tab.search).get("game"));
    tab.search = query;
  }
});

// The server would drop a far longer address without saying why.
const { table } = form.elements;
table.addEventListener("input", () => {
  const isTooLong = table.value.length > Number(table.dataset.most);
  table.setCustomValidity(isTooLong ? "That is too long. Paste the pay table alone." : "");
});

const outcome =
  document.querySelector("main > .message.error[role=status]") ??
  form.querySelector(".errorlist")?.closest(".field") ??
  byId("answer");
const [navigation] = performance.getEntriesByType("navigation");
if (outcome && navigation?.type !== "back_forward") {
  outcome.tabIndex = -1;
  outcome.focus({ preventScroll: true });
  outcome.scrollIntoView();
}
