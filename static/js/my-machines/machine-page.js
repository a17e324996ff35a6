/** A machine's page. It fetches the steps that the meter changes, once the cards are made. */

import { bringIntoView, limitThePaste } from "../coach/pasted-table.js";
import { byId } from "../dom.js";

const WAIT_MS = 3000;

/** Only this part is replaced, as reloading the page would erase what is being typed. */
async function lookForTheSteps() {
  if (!byId("steps")?.hasAttribute("data-is-waiting")) return;
  await new Promise((resolve) => setTimeout(resolve, WAIT_MS));
  const html = await fetch(location.pathname)
    .then((response) => response.text())
    .catch(() => "");
  const steps = new DOMParser().parseFromString(html, "text/html").getElementById("steps");
  if (steps && !steps.hasAttribute("data-is-waiting")) byId("steps").replaceWith(steps);
  lookForTheSteps();
}

limitThePaste(byId("id_table"));
bringIntoView(document.querySelector("form :is(.message.error, .errorlist)"));
lookForTheSteps();
