/** The planner's page: bring its error or its answer into view, and carry its form between games. */

import { byId } from "../dom.js";
import { bringIntoView, limitThePaste } from "./pasted-table.js";

const form = byId("plan");

form.addEventListener("input", () => {
  if (byId("busy")) {
    window.stop(); // or the page's next try would erase what is being typed
    byId("busy").remove();
  }
  for (const tab of document.querySelectorAll("#game-tabs a:not(.own)")) {
    const query = new URLSearchParams(new FormData(form));
    query.set("from", query.get("game"));
    query.set("game", new URLSearchParams(tab.search).get("game"));
    tab.search = query;
  }
});

// Prizes that were not changed stay out of the address, so that a reload follows the machine.
form.addEventListener("formdata", ({ formData }) => {
  const { value, defaultValue } = form.elements.table;
  if ("hasTheMachinesTable" in form.dataset && value === defaultValue) formData.delete("table");
});

limitThePaste(form.elements.table);

bringIntoView(
  document.querySelector("main > .message.error[role=status]") ??
    form.querySelector(".errorlist")?.closest(".field") ??
    byId("answer"),
);
