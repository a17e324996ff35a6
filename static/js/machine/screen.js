/** Draws the machine from its state. Nothing here changes that state. */

import { showHint } from "../coach/hint.js";
import { byId, element, setEnabled, setText } from "../dom.js";
import { GAME } from "../game.js";
import { gettext, ngettext } from "../i18n.js";
import { nameHoldButton } from "../kinds/draw-poker.js";
import { briefDollars, dollars } from "../money.js";
import { countMs, isPaid, winSize } from "../play/fanfare.js";
import { Meter } from "../play/meter.js";
import { Spot } from "../play/spot.js";
import { drawLines } from "./lines.js";
import { explain } from "./stand-ins.js";
import { describeReturn, invitation, verdict } from "./words.js";

const spots = Spot.within(byId("hand"));
const holdButtons = document.querySelectorAll(".hold");
const [winMeter, creditMeter] = [new Meter(byId("win")), new Meter(byId("credit"))];
let lastHand = null;

export function render(machine, seat, coach) {
  if (!seat.payTable) return;
  const { hand, coins, isKept } = machine;
  // A result stays lit until the first coin of the next bet goes in.
  const isNewBet = !seat.isOpen && coins > 0 && !isKept;
  const lit = isNewBet ? null : hand;
  const draws = lit?.draws ?? machine.drawn;
  for (const table of document.querySelectorAll(".pay-table"))
    drawPayTable(table, seat.payTable, coins || lit?.coins, lit, draws, machine.lines > 1);
  const isHeld = (place) => (seat.isOpen || machine.isDrawing) && machine.holds.includes(place);
  drawLines(
    machine.lines,
    draws,
    machine.faces.map((card, place) => (isHeld(place) ? card : null)),
  );
  const hint = lit ? coach.hint : null;
  drawHeadline(lit, machine, seat);
  drawCards(machine, seat, lit, hint);
  // The page knows the name of its own table alone, and not of one that is published later.
  const tableName = GAME.tableNames[seat.payTable.id] ?? "";
  for (const each of document.querySelectorAll("[data-table-name]")) setText(each, tableName);
  drawAdvice(coach, hint, coins || GAME.maxCoins, tableName);
  drawMeters(machine, lit);
  drawControls(machine, seat);
}

/** Give the cards that have won: those that make line 1's prize, and each other line that pays. */
export function winningCards() {
  const own = lastHand.draws[0].payout_cents ? spots.map(({ root }) => root) : [];
  const lines = byId("lines").querySelectorAll("li:not(.lost) .cards");
  return [...own.filter((root) => !root.matches(".dimmed")), ...lines];
}

function drawPayTable(table, { prizes }, column, hand, draws, countsHits) {
  table.dataset.column = column ?? "";
  for (const row of table.tBodies[0].rows) {
    const hits = draws.filter((line) => line.category === row.dataset.category).length;
    const isMade = hits > 0 || row.dataset.category === hand?.category;
    setText(row.querySelector(".hits"), countsHits && hits ? `×${hits}` : "");
    row.setAttribute("aria-current", isMade);
    row.classList.toggle("paying", isMade && isPaid(hand));
    for (const [index, cell] of row.querySelectorAll("td").entries()) {
      setText(cell, prizes[row.dataset.category][index]);
      cell.classList.toggle("lit", index + 1 === column);
    }
  }
}

function drawHeadline(hand, { coins, lines }, seat) {
  let words = invitation(coins, lines);
  if (hand) words = verdict(hand);
  else if (seat.busy) words = ["", ""];
  const headline = byId("headline");
  headline.replaceChildren(element("b", {}, words[0]), " ", element("span", {}, words[1]));
  headline.classList.toggle("winning", Boolean(hand) && winSize(hand) > 0);
}

function drawAdvice(coach, hint, coins, tableName) {
  const percent = coach.percent(coins);
  setText(byId("edge"), percent ? describeReturn(tableName, percent, coins) : "");
  showHint(hint);
}

function drawCards({ faces, holds, isDrawing }, seat, hand, hint) {
  const explained = hand?.draws?.[0].payout_cents ? explain(hand.cards) : null;
  const isHolding = seat.isOpen && !isDrawing;
  for (const [place, card] of faces.entries()) {
    const isHeld = holds.includes(place) && (isHolding || isDrawing);
    spots[place].show(card, {
      isHeld,
      standIn: explained?.standIns[place],
      dimmed: Boolean(explained) && !explained.counts[place],
      isAdvised: hint?.decision.includes(place),
    });
    const button = holdButtons[place];
    button.setAttribute("aria-pressed", isHeld);
    button.setAttribute("aria-label", nameHoldButton(card, place));
    setEnabled(button, isHolding);
  }
}

function drawMeters(machine, lit) {
  const { creditCents, hand } = machine;
  const [coins, coinCents] = lit ? [lit.coins, lit.coin_cents] : [machine.coins, machine.coinCents];
  const overMs = hand && hand !== lastHand ? countMs(hand) : 0;
  lastHand = hand;
  const { lines } = lit ?? machine;
  const factors = [...(lines > 1 ? [lines] : []), coins, briefDollars(coinCents)];
  setText(byId("coins-bet"), coins ? factors.join(lines > 1 ? "×" : " × ") : "");
  setText(byId("bet"), dollars(lines * coins * coinCents));
  winMeter.show(lit?.payout_cents ?? 0, overMs, coinCents);
  creditMeter.show(creditCents, overMs, coinCents);
}

function drawControls({ coins, coinCents, lines, isKept, isDrawing }, seat) {
  const hasRoom = seat.canChooseBet && (isKept || coins < GAME.maxCoins);
  for (const id of ["slot", "coin", "bet-one"]) setEnabled(byId(id), hasRoom);
  setEnabled(byId("bet-max"), seat.canChooseBet);
  setEnabled(byId("line-count"), seat.canChooseBet);
  // Translators: On a narrow button.
  setText(byId("line-count"), ngettext("%(count)s Line", "%(count)s Lines", lines));
  setEnabled(byId("clear"), seat.canChooseBet && coins > 0);
  setEnabled(byId("repeat"), seat.canChooseBet && Boolean(seat.lastBet));
  byId("repeat").classList.toggle("next", seat.canChooseBet && Boolean(seat.lastBet) && !coins);
  setEnabled(byId("coin-down"), seat.canChooseBet && coinCents !== GAME.coinCents[0]);
  setEnabled(byId("coin-up"), seat.canChooseBet && coinCents !== GAME.coinCents.at(-1));
  setEnabled(byId("deal"), seat.canStep && coins > 0);
  byId("deal").dataset.next = seat.isOpen || isDrawing ? "draw" : "deal";

  const [value, display] = [briefDollars(coinCents), byId("coin-value")];
  if (display.textContent !== value) {
    setText(display, value);
    byId("coin").setAttribute("aria-label", gettext("Put in a %(value)s coin", { value }));
    const drawing = `${document.body.dataset.money}#coin-${coinCents}`;
    byId("coin").querySelector("use").setAttribute("href", drawing);
  }
}
