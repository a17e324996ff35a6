/** A part of a page that waits for the worker to make some cards. */

import { byId } from "../dom.js";

const WAIT_MS = 3000;
const isWaiting = (part) => part.hasAttribute("data-is-waiting");

/** Fetch the page until this part of it is ready, and give that. A reload would disturb the rest. */
export async function readyVersionOf(id) {
  if (!byId(id) || !isWaiting(byId(id))) return null;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, WAIT_MS));
    const html = await fetch(location.href)
      .then((response) => (response.status < 500 ? response.text() : null))
      .catch(() => null);
    if (html === null) continue;
    const part = new DOMParser().parseFromString(html, "text/html").getElementById(id);
    if (!part || !isWaiting(part)) return part;
  }
}
