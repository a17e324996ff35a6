/** The site's HTTP API. Every request is safe to repeat, so one with no answer is sent again. */

import { gettext } from "./i18n.js";

const TIMEOUT_MS = 10_000;
const RETRY_MS = [300, 1000, 2000, 4000];

/** A refusal: the server answered, and no money moved. */
export class Problem extends Error {
  constructor({ code, detail, errors = {}, wrong_origin, open_game }) {
    super(detail);
    this.code = code;
    this.errors = errors;
    this.isWrongOrigin = Boolean(wrong_origin);
    this.openGame = open_game;
  }
}

/**
 * Send a request until it is answered, and give the answer or throw a `Problem`.
 * `onDelay` hears why the answer is late, each time, and then null once it has come. Once `signal`
 * is aborted, the request is not sent again and its answer is not given.
 */
export async function request(path, { body, onDelay = () => {}, signal } = {}) {
  for (let attempt = 0; ; attempt++) {
    const { status, answer, waitMs } = await send(path, body);
    signal?.throwIfAborted();
    if (status && status < 500 && status !== 429) {
      if (attempt > 0) onDelay(null);
      if (status >= 400) throw new Problem(answer);
      return answer;
    }
    onDelay(status ? answer.detail : gettext("The connection was lost."));
    const backoffMs = RETRY_MS[Math.min(attempt, RETRY_MS.length - 1)];
    await new Promise((resolve) => setTimeout(resolve, Math.max(backoffMs, waitMs)));
    signal?.throwIfAborted();
  }
}

async function send(path, body) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": token },
    body: JSON.stringify(body),
  };
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(`/api/v1/${path}`, { signal, ...post });
    const waitMs = 1000 * (Number(response.headers.get("Retry-After")) || 0);
    // An error from a proxy on the way is not a problem document.
    const isOurs = response.ok || response.headers.get("Content-Type")?.includes("json");
    const answer = isOurs
      ? await response.json()
      : { detail: gettext("The site answered %(status)s.", { status: response.status }) };
    return { status: response.status, answer, waitMs };
  } catch {
    return { status: 0, answer: null, waitMs: 0 };
  }
}
