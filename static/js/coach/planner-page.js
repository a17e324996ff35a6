/** The planner's page: bring its error or its answer into view, and carry its form between games. */

import { byId } from "../dom.js";
import { bringIntoView, limitThePaste } from "./pasted-table.js";

const form = byId("plan");

form.addEventListener("input", () => {
  if (byId("busy")) {
    window.stop(); // or the page's next try would erase what is being typed
    byId("busy").remove();
  }
  for (const tab of document.querySelectorAll("#game-tabs a")) {
    const query = new URLSearchParams(new FormData(form));
    query.set("from", query.get("game"));
    query.set("game", new URLSearchParams(tab.search).get("game"));
    tab.search = query;
  }
});

limitThePaste(form.elements.table);

bringIntoView(
  document.querySelector("main > .message.error[role=status]") ??
    form.querySelector(".errorlist")?.closest(".field") ??
    byId("answer"),
);
