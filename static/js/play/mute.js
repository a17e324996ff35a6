/** The button that turns the sound off and on. */

import { byId } from "../dom.js";
import { option, setOption } from "../options.js";

export function setUpMute() {
  const mute = byId("sound");
  mute.setAttribute("aria-pressed", option("muted"));
  mute.addEventListener("click", () => {
    setOption("muted", !option("muted"));
    mute.setAttribute("aria-pressed", option("muted"));
  });
}
