/** Pass on the text of `#share-text`: by the phone's share sheet, or else by the clipboard. */

import { byId } from "./dom.js";
import { gettext, pgettext } from "./i18n.js";

/** `forTheSheet` gives what to hand to a share sheet, from the text. */
export function offerToPassOn(forTheSheet) {
  const [button, text] = [byId("copy"), byId("share-text")];
  if (navigator.share) {
    button.textContent = pgettext("button", "Share");
    // Closing the sheet without choosing is a rejection too.
    button.onclick = () => navigator.share(forTheSheet(text.value)).catch(() => {});
    return;
  }
  button.onclick = async () => {
    text.select();
    try {
      await navigator.clipboard.writeText(text.value);
      byId("copied").textContent = gettext("Copied.");
    } catch {
      // Browsers withhold the clipboard over plain HTTP, as on a home network.
      byId("copied").textContent = gettext("It is selected. Copy it as you would any text.");
    }
  };
}
