/** A box for the player's display name, which may have changed since the page was opened. */

import { request } from "../api.js";

/** Put the current name in a form's box, unless the player starts to type first. */
export async function showCurrentName(form) {
  form.reset();
  const me = await request("me/").catch(() => null);
  if (me) form.elements.name.defaultValue = me.display_name;
}
