/** Fetching what a part of a page shows, with a message and a retry in its place until it comes. */

import { Problem, request } from "./api.js";
import { element } from "./dom.js";
import { gettext } from "./i18n.js";

const running = new WeakMap();

/**
 * Fetch `path`, or post `body` to it, showing any delay or refusal in `container`, and resolve with the answer.
 * It never resolves if another load takes over `container`, or if the server refuses for good with
 * one of the codes that `refusals` has words for.
 */
export async function load(container, path, { body, refusals = {} } = {}) {
  running.get(container)?.abort();
  const attempt = new AbortController();
  running.set(container, attempt);
  const say = (...parts) => {
    const message = element("p", { className: "loading" }, ...parts);
    message.setAttribute("role", "status");
    container.replaceChildren(message);
  };
  const retry = (onclick) =>
    element("button", { className: "button small", onclick }, gettext("Try again"));

  return new Promise((resolve) => {
    const again = () => resolve(load(container, path, { body, refusals }));
    let saidWhy = null;
    const onDelay = (why) => {
      if (why && why !== saidWhy) say(`${why} `, retry(again));
      saidWhy = why;
    };
    container.replaceChildren();
    request(path, { body, onDelay, signal: attempt.signal }).then(
      (answer) => {
        container.replaceChildren();
        resolve(answer);
      },
      (error) => {
        if (attempt.signal.aborted) return;
        if (!(error instanceof Problem)) throw error;
        if (refusals[error.code]) say(refusals[error.code]);
        else say(`${error.message} `, retry(again));
      },
    );
  });
}
