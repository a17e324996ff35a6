/** Follow a tournament from the state that came with the page, and word its time and places. */

import { byId } from "../dom.js";
import { gettext, LANGUAGE, ngettext, number, pgettext } from "../i18n.js";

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

/** Give the time until `at`: on a clock or, from two days up, in whole `days`. */
function until(at, nowMs) {
  const seconds = Math.max(0, Math.ceil((Date.parse(at) - nowMs) / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => `${number}`.padStart(2, "0");
  if (hours >= 48) return { days: Math.floor(hours / 24) };
  const parts = hours ? [hours, two(minutes)] : [minutes];
  return { time: [...parts, two(seconds % 60)].join(":") };
}

export function describeTime({ stage, starts_at, ends_at, nowMs, isStale }) {
  if (isStale) return gettext("Reconnecting…");
  if (stage === "running") {
    const { days, time } = until(ends_at, nowMs);
    if (days) return ngettext("%(count)s day left", "%(count)s days left", days);
    // Translators: The time is on a clock, such as 4:59.
    return gettext("%(time)s left", { time });
  }
  if (stage !== "waiting") return pgettext("a tournament", "Ended");
  if (!starts_at) return gettext("Waiting for the host");
  const { days, time } = until(starts_at, nowMs);
  if (days) return ngettext("Starts in %(count)s day", "Starts in %(count)s days", days);
  return gettext("Starts in %(time)s", { time });
}

const ordinalRules = new Intl.PluralRules(LANGUAGE, { type: "ordinal" });

export function ordinal(place) {
  const forms = {
    one: pgettext("ordinal: one", "%(place)sst", { place }),
    two: pgettext("ordinal: two", "%(place)snd", { place }),
    few: pgettext("ordinal: few", "%(place)srd", { place }),
  };
  // Translators: A place, by Unicode's ordinal rules. With only one form, use it for all four.
  return forms[ordinalRules.select(place)] ?? pgettext("ordinal: other", "%(place)sth", { place });
}

/** Give the player's `place` as an ordinal, among `all` entrants, and whether it `isJoint`. */
export function ownPlace({ you, standings }) {
  const isJoint = standings.filter(({ place, hands }) => hands && place === you.place).length > 1;
  return { place: ordinal(you.place), all: number(standings.length), isJoint };
}

export function describePlace(state) {
  const own = ownPlace(state);
  if (own.isJoint) return gettext("joint %(place)s of %(all)s", own);
  // Translators: The player's place among all the entrants: "2nd of 14".
  return gettext("%(place)s of %(all)s", own);
}

/** Keep a name that runs from right to left from reordering the sentence around it. */
export const isolated = (name) => `\u2068${name}\u2069`;
