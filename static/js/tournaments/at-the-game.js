/** A tournament at its game: it sets the bet, and shows the hands left, the time and the place. */

import { byId, element, setText } from "../dom.js";
import { fillList } from "./boards.js";
import { describePlace, describeTime, hasEnded, isolated, watchTheTournament } from "./watch.js";

const EVERY_MS = 1250;
const { code } = byId("tournament").dataset;

/** Hold the seat's bet at the tournament's, for as long as the next hand would count. */
export function followTheTournament(seat) {
  let latest;
  let caughtUpWith;

  function follow() {
    const [entry, { you, stage, bet }] = [seat.entries.followed, latest];
    const hasHandsLeft = Boolean(you && entry?.hands_left) && !hasEnded(latest);
    seat.entries.fixedBet = hasHandsLeft && stage === "running" ? bet : null;
    if (!seat.payTable) return;
    const news = you ? describe(seat, entry, latest) : "You are no longer in it";
    setText(byId("tournament-news"), news);
    drawTheWaysOut(seat.entries.others, hasHandsLeft);
  }

  /** Ask for the seat if the standings know of a start, an end, a prize or a hand that it lacks. */
  function catchUp() {
    const [entry, { you, stage, toldStage }] = [seat.entries.followed, latest];
    const isBehind = entry && (entry.stage !== stage || !you || you.hands_left < entry.hands_left);
    const known = `${stage} ${toldStage} ${you?.hands_left}`;
    if (!isBehind || !seat.isIdle || known === caughtUpWith) return;
    caughtUpWith = known;
    seat.syncIfIdle();
  }

  watchTheTournament(EVERY_MS, (state) => {
    const before = Boolean(seat.entries.fixedBet);
    latest = state;
    follow();
    if (before !== Boolean(seat.entries.fixedBet) && seat.payTable) seat.onChange();
    catchUp();
  });
  return follow;
}

function describe(seat, entry, state) {
  const parts = [describeTime(state)];
  if (seat.isOpen && (hasEnded(state) || !seat.hand.counts_in.includes(code))) {
    const other = seat.entries.all.find(
      (each) => each.code !== code && seat.hand.counts_in.includes(each.code),
    );
    const where = other ? `counts in ${isolated(other.name)}` : "does not count";
    return [`This hand ${where}`, ...parts].join(" · ");
  }
  if (state.stage === "waiting")
    parts.push(seat.entries.others.length ? "no hand counts in it yet" : "no hand counts yet");
  if (state.stage === "running" && entry) parts.unshift(describeHandsLeft(entry, seat.isOpen));
  if (state.you.hands) parts.push(describePlace(state));
  return parts.join(" · ");
}

function describeHandsLeft({ hands_left: left, has_left: hasLeft }, isOpen) {
  if (left) return `${left} hand${left === 1 ? "" : "s"} to go`;
  if (isOpen) return "Last hand";
  return hasLeft ? "You have left" : "All hands played";
}

function drawTheWaysOut(others, mayLeave) {
  const ways = [others.length && "Switch", mayLeave && (others.length ? "leave" : "Leave")];
  const opener = byId("entries-opener");
  setText(opener, ways.filter(Boolean).join(" or "));
  opener.hidden = !opener.textContent;
  byId("leave").hidden = !mayLeave;
  fillList(byId("other-entries"), others, (other) => {
    const button = element(
      "button",
      { className: "button", name: "do", value: "play", formAction: `/t/${other.code}/` },
      `Switch to ${isolated(other.name)}`,
    );
    button.dataset.code = other.code;
    const words = `Hands at ${other.bet_in_words} count in it while it runs.`;
    return element("li", {}, button, element("p", {}, words));
  });
}
