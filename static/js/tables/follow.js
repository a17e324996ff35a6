/** Follow a table: by its stream of events, or by asking for it where no stream can be had. */

import { send, whenOutOfDate } from "../play/connection.js";

const WITHOUT_A_STREAM_MS = 1000;
// A stream can die without a word, so a silent one is checked now and then.
const SILENCE_MS = 30_000;
const OVERDUE_MS = 1500;
const REOPEN_MS = 5000;
// No answer takes this long, so a lower version after it is a restored backup's, and not a late one.
const LATEST_ANSWER_MS = 10_000;

export class Follower {
  #stream = null;
  #isStreaming = false;
  #isAsking = false;
  #openedAt = -Infinity;
  #newest = { version: -1, at: 0 };
  #timer;

  /**
   * `onTable` hears each state of the table, in order, and `onProblem` any refusal.
   * A hidden page is not followed, unless `isNeeded` says that it has something to send.
   */
  constructor(path, { onTable, onProblem, isNeeded }) {
    Object.assign(this, { path, onTable, onProblem, isNeeded });
  }

  start() {
    whenOutOfDate(() => {
      if (document.hidden) this.#close();
      else this.#open();
      this.ask();
    });
    addEventListener("offline", () => this.#close());
    this.#open();
    return this.ask();
  }

  /** Take a state of the table from any source. One that a newer has overtaken is dropped. */
  hear(table) {
    const isLate = performance.now() - this.#newest.at < LATEST_ANSWER_MS;
    if (table.version < this.#newest.version && isLate) return;
    this.#newest = { version: table.version, at: performance.now() };
    this.onTable(table);
    const { seconds_left } = table.round;
    const dueMs = seconds_left === null ? SILENCE_MS : 1000 * seconds_left + OVERDUE_MS;
    this.#askIn(this.#isStreaming ? Math.min(SILENCE_MS, dueMs) : WITHOUT_A_STREAM_MS);
  }

  async ask() {
    const isUnwatched = document.hidden && !this.isNeeded() && this.#newest.version >= 0;
    if (this.#isAsking || isUnwatched) return;
    this.#isAsking = true;
    this.#askIn(WITHOUT_A_STREAM_MS);
    try {
      this.hear(await send(this.path));
    } catch (problem) {
      clearTimeout(this.#timer);
      this.onProblem(problem);
    } finally {
      this.#isAsking = false;
    }
  }

  /** Have a step at the table ask for its result, if no stream will bring it. */
  expectNews() {
    if (this.#isStreaming) this.#askIn(OVERDUE_MS);
    else this.ask();
  }

  #askIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#askForWhatNeverCame(), ms);
  }

  async #askForWhatNeverCame() {
    const { version } = this.#newest;
    await this.ask();
    const hasMissedNews = this.#newest.version !== version || !this.#stream;
    if (hasMissedNews && performance.now() - this.#openedAt > REOPEN_MS) {
      this.#close();
      if (!document.hidden) this.#open();
    }
  }

  #open() {
    if (this.#stream) return;
    this.#openedAt = performance.now();
    this.#stream = new EventSource(`/api/v1/${this.path}events/`);
    this.#stream.onmessage = ({ data }) => {
      this.#isStreaming = true;
      this.hear(JSON.parse(data));
    };
    this.#stream.onerror = () => this.#close();
  }

  #close() {
    this.#stream?.close();
    [this.#stream, this.#isStreaming] = [null, false];
    this.#askIn(WITHOUT_A_STREAM_MS);
  }
}
