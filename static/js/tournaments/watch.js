/** Follow a tournament from the state that came with the page, and word its time and places. */

import { byId } from "../dom.js";

const TICK_MS = 250;

/** Say whether a tournament, or an entry in one, is past its end. */
export const hasEnded = ({ stage }) => stage === "ended" || stage === "final";

/** Give the player's own row. One who has only just entered is not in the standings yet. */
function ownRow({ standings, last_number, hands }, number) {
  if (number > last_number) return { hands: 0, hands_left: hands };
  return standings.find((row) => row.number === number);
}

/**
 * Call `onChange` with the state as it changes, and as its clock runs.
 * It is the API's, with `nowMs`, `isStale` and, for an entrant, `you`. Its `stage` moves on with
 * the clock, and `toldStage` is the one that the server last gave.
 */
export function watchTheTournament(everyMs, onChange) {
  const { code, number } = byId("tournament").dataset;
  let state;
  let heardAt;
  let timer;
  let clockLeadMs = Number.NEGATIVE_INFINITY;
  function tell() {
    const sinceMs = performance.now() - heardAt;
    // A phone's own clock may be wrong, so times are counted on from the server's.
    const nowMs = performance.now() + clockLeadMs;
    const isPast = (at) => Boolean(at) && Date.parse(at) <= nowMs;
    let { stage } = state;
    if (stage === "waiting" && isPast(state.starts_at)) stage = "running";
    if (stage === "running" && isPast(state.ends_at)) stage = "ended";
    const isStale = stage !== "final" && sinceMs > 5 * everyMs;
    const you = ownRow(state, Number(number));
    onChange({ ...state, stage, toldStage: state.stage, nowMs, isStale, you });
  }
  function hear(news) {
    [state, heardAt] = [news, performance.now()];
    // An answer's time is up to two seconds old, so the latest reading keeps the clock steady.
    const leadMs = Date.parse(news.now) - heardAt;
    clockLeadMs = clockLeadMs - leadMs < 3000 ? Math.max(clockLeadMs, leadMs) : leadMs;
    tell();
  }
  async function ask() {
    clearTimeout(timer);
    if (document.hidden || state.stage === "final") return;
    const signal = AbortSignal.timeout(10_000);
    const news = await fetch(`/api/v1/tournaments/${code}/`, { signal })
      .then((answer) => answer.ok && answer.json())
      .catch(() => null);
    clearTimeout(timer);
    timer = setTimeout(ask, everyMs);
    if (news) hear(news);
  }
  hear(JSON.parse(byId("tournament-state").textContent));
  timer = setTimeout(ask, everyMs);
  setInterval(tell, TICK_MS);
  document.addEventListener("visibilitychange", ask);
}

function until(at, nowMs) {
  const seconds = Math.max(0, Math.ceil((Date.parse(at) - nowMs) / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => `${number}`.padStart(2, "0");
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

export function describeTime({ stage, starts_at, ends_at, nowMs, isStale }) {
  if (isStale) return "Reconnecting…";
  if (stage === "running") return `${until(ends_at, nowMs)} left`;
  if (stage !== "waiting") return "Ended";
  return starts_at ? `Starts in ${until(starts_at, nowMs)}` : "Waiting for the host";
}

export function ordinal(place) {
  const suffixes = { one: "st", two: "nd", few: "rd", other: "th" };
  return place + suffixes[new Intl.PluralRules("en", { type: "ordinal" }).select(place)];
}

export function describePlace({ you, standings }) {
  const isShared = standings.filter(({ place }) => place === you.place).length > 1;
  return `${isShared ? "joint " : ""}${ordinal(you.place)} of ${standings.length}`;
}

/** Keep a name that runs from right to left from reordering the sentence around it. */
export const isolated = (name) => `\u2068${name}\u2069`;
