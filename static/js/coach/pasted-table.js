/** What the forms share in which a pay table is pasted. */

import { gettext } from "../i18n.js";

/** Refuse a paste that is too long here, as the server would drop a far longer one unexplained. */
export function limitThePaste(field) {
  field.addEventListener("input", () => {
    const isTooLong = field.value.length > Number(field.dataset.most);
    field.setCustomValidity(
      isTooLong ? gettext("That is too long. Paste the pay table alone.") : "",
    );
  });
}

/** Move to what a form that was just sent has to say, unless the page came back by Back. */
export function bringIntoView(outcome) {
  const [navigation] = performance.getEntriesByType("navigation");
  if (!outcome || navigation?.type === "back_forward") return;
  outcome.tabIndex = -1;
  outcome.focus({ preventScroll: true });
  outcome.scrollIntoView();
}
