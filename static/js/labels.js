import { byId } from "./dom.js";

/** The words for this page's game's categories and outcomes, by their names in code. */
export const LABELS = JSON.parse(byId("labels").textContent);
