/** What a player at any game is told of their tournaments. It all comes from their seat. */

import { request } from "../api.js";
import { byId } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";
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
    const last = {
      key: "last",
      text: gettext("That was your last hand."),
      actions: [standings(followed)],
    };
    if (seat.hand?.counts_in.includes(followedCode))
      news.push(withTheNext(last, gettext("Any more do not count.")));
  } else if (followed?.stage === "running" && seat.balanceCents < followed.stake_cents) {
    news.push(tooLittle(seat));
  }
  return [...news, ...others.filter(({ isRunning }) => isRunning)];
}

function standings({ code }) {
  return { label: gettext("Standings"), run: () => location.assign(`/t/${code}/`) };
}

function describeFinish(place, isJoint) {
  if (isJoint) return gettext("You finished joint %(place)s.", { place });
  // Translators: The place is an ordinal, such as "2nd".
  return gettext("You finished %(place)s.", { place });
}

function ending(entry) {
  const { code, name, stage, place, is_joint: isJoint, prize_cents: prizeCents } = entry;
  const sentences = [
    code === followedCode
      ? gettext("The tournament has ended.")
      : gettext("%(tournament)s has ended.", { tournament: isolated(name) }),
    stage === "ended" && gettext("The host has still to confirm the standings."),
    place && describeFinish(ordinal(place), isJoint),
    prizeCents && gettext("Your prize of %(prize)s has been paid.", { prize: dollars(prizeCents) }),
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
  const values = { tournament: isolated(name), bet };
  const run = () => byId("other-entries").querySelector(`[data-code="${code}"]`).click();
  return {
    key: `${code}:also`,
    text:
      stage === "running"
        ? gettext("You are also in %(tournament)s, where hands at %(bet)s count.", values)
        : gettext("You are also in %(tournament)s, where hands at %(bet)s will count.", values),
    actions: [{ label: pgettext("a tournament", "Switch to it"), run }],
    isRunning: stage === "running",
  };
}

function tooLittle(seat) {
  function run() {
    byId("leave").open = true;
    byId("entries-dialog").showModal();
  }
  if (refill.askedAtCents !== seat.balanceCents) askAboutARefill(seat);
  const wayOn = refill.isDue
    ? gettext("Refill to play on.")
    : gettext("If you leave it, you keep your score.");
  return {
    key: `short:${seat.balanceCents}`,
    text: [gettext("You have too little for this tournament’s bet."), wayOn].join(" "),
    actions: [
      refill.isDue
        ? { label: pgettext("button", "Refill"), run: () => seat.refill() }
        : { label: pgettext("a tournament", "Leave it…"), run },
    ],
  };
}

async function askAboutARefill(seat) {
  Object.assign(refill, { isDue: false, askedAtCents: seat.balanceCents });
  const me = await request("me/").catch(() => null);
  refill.isDue = Boolean(me) && !me.refill_refusal;
  tellTheNews(seat);
}
