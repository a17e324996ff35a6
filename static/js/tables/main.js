/** Caribbean Stud with friends. The table moves by itself, and this page follows it. */

import { byId, onPress, setEnabled, setText } from "../dom.js";
import { GAME } from "../game.js";
import { gettext, ngettext, pgettext } from "../i18n.js";
import { briefDollars } from "../money.js";
import { announce, notify } from "../play/notices.js";
import * as stud from "../table/stud.js";
import { speak } from "./news.js";
import { present } from "./rounds.js";
import { TableSeat } from "./seat.js";
import { drawSeats } from "./seats.js";
import { setUpSheets } from "./sheets.js";
import { headline, timeLeft } from "./words.js";

const TICK_MS = 250;
const HURRY_SECONDS = 10;

const seat = new TableSeat({
  onChange: stud.redraw,
  present: (now, before) => present(seat, now, before),
});
let lastSeconds = null;

function secondsLeft() {
  if (seat.closesAt === null) return null;
  return Math.max(0, Math.ceil((seat.closesAt - performance.now()) / 1000));
}

const isAwaited = () => seat.canBet || (seat.isOpen && !seat.decision);

function drawTheTable() {
  const { shown } = seat;
  if (!shown) return {};
  const [seconds, isFull] = [secondsLeft(), shown.seats.length === GAME.table.seats];
  drawSeats(shown);
  setText(
    byId("sit"),
    isFull ? pgettext("button", "Take the next free seat") : pgettext("button", "Take a seat"),
  );
  setEnabled(byId("sit"), seat.canStep && !seat.isWaiting && !shown.you_were_sent_away);
  setEnabled(byId("withdraw"), seat.canStep && shown.round.stage === "antes");
  byId("react").hidden = !seat.own;
  byId("shuffling").hidden = !seat.isShuffling;
  byId("reason").classList.toggle(
    "hurry",
    isAwaited() && seconds !== null && seconds <= HURRY_SECONDS,
  );
  const isTurning = seat.busy && stud.table.dealer.length > 1;
  return {
    headline: headline(seat, stud.table),
    reason: isTurning ? undefined : timeLeft(shown, seconds),
  };
}

/** Keep the time left, and whatever else passes by itself, up to date. */
function tick() {
  if (!seat.shown || document.hidden) return;
  const seconds = secondsLeft();
  if (seconds === lastSeconds) return drawSeats(seat.shown);
  if (seconds === HURRY_SECONDS && isAwaited())
    speak(ngettext("%(count)s second left.", "%(count)s seconds left.", seconds));
  lastSeconds = seconds;
  stud.redraw();
}

async function putUpAnte() {
  const [wager, shown] = stud.placedBets();
  notify(null);
  await seat.putUpAnte(wager, shown);
  announce(gettext("Your ante of %(ante)s is up.", { ante: briefDollars(wager.ante_cents) }));
}

async function withdrawAnte() {
  await seat.withdrawAnte();
  announce(gettext("Your ante is taken back."));
}

async function decide(decision) {
  const { hand } = seat;
  notify(null);
  if (!(await stud.goesAheadWith(decision))) return;
  try {
    await seat.decide(hand, decision);
  } catch (problem) {
    stud.update({ betCents: 0 });
    throw problem;
  }
  if (!seat.isOpen) return;
  announce(
    decision === "bet"
      ? gettext("You bet. The showdown comes when everyone has decided.")
      : gettext("You fold. The showdown comes when everyone has decided."),
  );
}

stud.setUp(seat, drawTheTable);
setUpSheets(seat);
onPress(byId("sit"), () => seat.sit());
onPress(byId("deal"), () => seat.step(putUpAnte));
onPress(byId("withdraw"), () => seat.step(withdrawAnte));
onPress(byId("raise"), () => seat.step(() => decide("bet")));
onPress(byId("fold"), () => seat.step(() => decide("fold")));
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => seat.comeBack());
setInterval(tick, TICK_MS);
seat.start();
