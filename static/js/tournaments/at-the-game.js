/** A tournament at its game: it sets the bet, and shows the hands left, the time and the place. */

import { byId, element, setText } from "../dom.js";
import { gettext, ngettext, pgettext } from "../i18n.js";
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
    // Translators: "It" is the tournament, here and in the rest of its strip above the game.
    const news = you ? describe(seat, entry, latest) : gettext("You are no longer in it");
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
    const where = other
      ? gettext("This hand counts in %(tournament)s", { tournament: isolated(other.name) })
      : gettext("This hand does not count");
    return [where, ...parts].join(" · ");
  }
  if (state.stage === "waiting")
    parts.push(
      seat.entries.others.length
        ? pgettext("tournament strip", "no hand counts in it yet")
        : pgettext("tournament strip", "no hand counts yet"),
    );
  if (state.stage === "running" && entry) parts.unshift(describeHandsLeft(entry, seat.isOpen));
  if (state.you.hands) parts.push(describePlace(state));
  return parts.join(" · ");
}

function describeHandsLeft({ hands_left: left, has_left: hasLeft }, isOpen) {
  if (left) return ngettext("%(count)s hand to go", "%(count)s hands to go", left);
  if (isOpen) return pgettext("tournament strip", "Last hand");
  return hasLeft
    ? pgettext("tournament strip", "You have left")
    : pgettext("tournament strip", "All hands played");
}

function nameTheWaysOut(maySwitch, mayLeave) {
  if (!maySwitch) return mayLeave ? pgettext("a tournament", "Leave") : "";
  return mayLeave
    ? pgettext("a tournament", "Switch or leave")
    : pgettext("a tournament", "Switch");
}

function drawTheWaysOut(others, mayLeave) {
  const opener = byId("entries-opener");
  setText(opener, nameTheWaysOut(others.length > 0, mayLeave));
  opener.hidden = !opener.textContent;
  byId("leave").hidden = !mayLeave;
  fillList(byId("other-entries"), others, (other) => {
    const button = element(
      "button",
      { className: "button", name: "do", value: "play", formAction: `/t/${other.code}/` },
      gettext("Switch to %(tournament)s", { tournament: isolated(other.name) }),
    );
    button.dataset.code = other.code;
    // Translators: The bet is "a $5 ante" or "5 × 25¢", and cannot be inflected.
    const words = gettext("Hands at %(bet)s count in it while it runs.", {
      bet: other.bet_in_words,
    });
    return element("li", {}, button, element("p", {}, words));
  });
}
