/** What surrounds any game: the bar, the drawer and the keyboard. */

import { byId } from "../dom.js";
import { listenForKeys } from "../keys.js";
import { bindOptionControls, option, setOption } from "../options.js";

export function setUpFrame() {
  bindOptionControls();

  const mute = byId("sound");
  mute.setAttribute("aria-pressed", option("muted"));
  mute.addEventListener("click", () => {
    setOption("muted", !option("muted"));
    mute.setAttribute("aria-pressed", option("muted"));
  });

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
