/** The form that adds a machine. Picking a table by name fills in its prizes, ready to change. */

import { bringIntoView, limitThePaste } from "../coach/pasted-table.js";
import { byId } from "../dom.js";

const form = byId("id_named")?.form;

if (form) {
  const { named, table } = form.elements;
  const namedTables = JSON.parse(byId("named-tables").textContent);
  named.addEventListener("change", () => {
    if (!named.value) return;
    table.value = namedTables[named.value];
    table.setCustomValidity("");
  });
  // Once a prize is changed, the name no longer fits the table.
  table.addEventListener("input", () => {
    named.value = "";
  });
  limitThePaste(table);
  bringIntoView(form.querySelector(".message.error, .errorlist"));
}
