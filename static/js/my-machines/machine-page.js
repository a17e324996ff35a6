/** A machine's page. It fetches the steps that the meter changes, once the cards are made. */

import { bringIntoView, limitThePaste } from "../coach/pasted-table.js";
import { readyVersionOf } from "../coach/waiting.js";
import { byId } from "../dom.js";

limitThePaste(byId("id_table"));
bringIntoView(document.querySelector("form :is(.message.error, .errorlist)"));
readyVersionOf("steps").then((steps) => steps && byId("steps").replaceWith(steps));
