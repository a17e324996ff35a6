/** What surrounds any game: the bar, the drawer and the keyboard. */

import { byId } from "../dom.js";
import { listenForKeys } from "../keys.js";
import { bindOptionControls } from "../options.js";
import { setUpMute } from "./mute.js";

export function setUpFrame() {
  bindOptionControls();
  setUpMute();

  for (const opener of document.querySelectorAll("[data-opens]")) {
    opener.addEventListener("click", () => {
      opener.closest("dialog")?.close();
      byId(opener.dataset.opens).showModal();
    });
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("mousedown", (event) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      const { clientX: x, clientY: y } = event;
      if (event.target === dialog && (x < left || x > right || y < top || y > bottom))
        dialog.close();
    });
  }
  listenForKeys();
}
