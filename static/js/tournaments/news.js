/** What a player at any game is told of their tournaments. It all comes from their seat. */

import { request } from "../api.js";
import { byId } from "../dom.js";
import { dollars } from "../money.js";
import { fill } from "../play/notices.js";
import { playerKey, recall, remember } from "../storage.js";
import { hasEnded, isolated, ordinal } from "./watch.js";

const ENDINGS_READ = playerKey("endings-read");
const ENDINGS_KEPT = 20;
const followedCode = byId("tournament")?.dataset.code;
const box = byId("suggestion");
const read = new Set(recall(ENDINGS_READ, []));
let shown = null;
/** Whether a refill is due, as the server last said, and at what balance it was asked. */
const refill = { isDue: false, askedAtCents: null };

/** Show the most pressing news. It counts as read once it is dismissed, or play goes on. */
export function tellTheNews(seat) {
  if (shown && !shown.paragraph.isConnected) markAsRead();
  if (seat.busy) return;
  const news = allNews(seat).find(({ key }) => !read.has(key));
  if (news?.text === shown?.text) return;
  fill(box, news?.text, ...(news?.actions ?? []));
  shown = news && { ...news, paragraph: box.firstChild };
}

function markAsRead() {
  read.add(shown.key);
  if (shown.alsoTold) read.add(shown.alsoTold);
  if (shown.isAnEnding)
    remember(ENDINGS_READ, [shown.key, ...recall(ENDINGS_READ, [])].slice(0, ENDINGS_KEPT));
  shown = null;
}
box.addEventListener("click", ({ target }) => shown && target.matches("button") && markAsRead());

function allNews(seat) {
  if (seat.isOpen) return []; // it can wait, and the strip says if this hand counts
  const { followed } = seat.entries;
  const others = seat.entries.others.map(alsoIn);
  const withTheNext = (news, otherwise = "") => ({
    ...news,
    text: [news.text, others[0]?.text ?? otherwise].filter(Boolean).join(" "),
    actions: others[0]?.actions ?? news.actions, // the strip leads to the standings too
    alsoTold: others[0]?.key,
  });
  const news = seat.entries.all
    .filter(hasEnded)
    .map((entry) => (entry === followed ? withTheNext(ending(entry)) : ending(entry)));
  if (followed?.stage === "running" && !followed.hands_left) {
    const last = { key: "last", text: "That was your last hand.", actions: [standings(followed)] };
    if (seat.hand?.counts_in.includes(followedCode))
      news.push(withTheNext(last, "Any more do not count."));
  } else if (followed?.stage === "running" && seat.balanceCents < followed.stake_cents) {
    news.push(tooLittle(seat));
  }
  return [...news, ...others.filter(({ isRunning }) => isRunning)];
}

function standings({ code }) {
  return { label: "Standings", run: () => location.assign(`/t/${code}/`) };
}

function ending(entry) {
  const { code, name, stage, place, is_joint: isJoint, prize_cents: prizeCents } = entry;
  const sentences = [
    `${code === followedCode ? "The tournament" : isolated(name)} has ended.`,
    stage === "ended" && "The host has still to confirm the standings.",
    place && `You finished ${isJoint ? "joint " : ""}${ordinal(place)}.`,
    prizeCents && `Your prize of ${dollars(prizeCents)} has been paid.`,
  ];
  const text = sentences.filter(Boolean).join(" ");
  return {
    key: `${code}:${place ?? "ended"}`,
    text,
    actions: [standings(entry)],
    isAnEnding: true,
  };
}

function alsoIn({ code, name, stage, bet_in_words: bet }) {
  const verb = stage === "running" ? "count" : "will count";
  const run = () => byId("other-entries").querySelector(`[data-code="${code}"]`).click();
  return {
    key: `${code}:also`,
    text: `You are also in ${isolated(name)}, where hands at ${bet} ${verb}.`,
    actions: [{ label: "Switch to it", run }],
    isRunning: stage === "running",
  };
}

function tooLittle(seat) {
  function run() {
    byId("leave").open = true;
    byId("entries-dialog").showModal();
  }
  if (refill.askedAtCents !== seat.balanceCents) askAboutARefill(seat);
  const wayOn = refill.isDue ? "Refill to play on." : "If you leave it, you keep your score.";
  return {
    key: `short:${seat.balanceCents}`,
    text: `You have too little for this tournament’s bet. ${wayOn}`,
    actions: [
      refill.isDue ? { label: "Refill", run: () => seat.refill() } : { label: "Leave it…", run },
    ],
  };
}

async function askAboutARefill(seat) {
  Object.assign(refill, { isDue: false, askedAtCents: seat.balanceCents });
  const me = await request("me/").catch(() => null);
  refill.isDue = Boolean(me) && !me.refill_refusal;
  tellTheNews(seat);
}
