/** Caribbean Stud on the felt, alone or with friends: its state, its chips, and how cards come. */

import { celebrateFirsts } from "../club/trophies.js";
import { Coach } from "../coach/coach.js";
import { byId, onPress } from "../dom.js";
import { GAME } from "../game.js";
import { gettext } from "../i18n.js";
import { fullStakeCents, raiseCents } from "../kinds/caribbean-stud.js";
import { briefDollars, dollars } from "../money.js";
import { option } from "../options.js";
import { celebrate, countMs, endCelebration, netCents, winSize } from "../play/fanfare.js";
import { setUpFrame } from "../play/frame.js";
import { announce, notify } from "../play/notices.js";
import { paced, pause } from "../play/pace.js";
import { goesAhead } from "../play/second-thought.js";
import { sound } from "../play/sound.js";
import { TURN_MS } from "../play/spot.js";
import { dealOut, render, winningCards } from "./felt.js";
import { objectionToFolding, tableTips } from "./first-hand.js";
import { celebrateSidePrize, SideBet } from "./side-bet.js";
import { dealersCardsOnShow, describeSideBetChange, spoken, winnings } from "./words.js";

const BETWEEN_CARDS_MS = 80;
const BETWEEN_DEALERS_CARDS_MS = 380;
// The dealer takes a breath before the last card.
const SUSPENSE_MS = 200;
// How long a result's chips stay on the felt after the count, before they go to the player.
const ADMIRING_MS = 1200;
export const BARE_FELT = {
  hand: null,
  isWatching: false,
  isDealt: false,
  player: [],
  dealer: [],
  areChipsHome: false,
};

export const table = {
  anteCents: 0,
  betCents: 0,
  /** Whether the dollar is on the side bet's spot. */
  hasSideBet: false,
  /** Whether the ante is the last hand's, kept by option. The next chip then starts a new one. */
  isKept: false,
  wasFixed: false,
  /** The hand on the felt. It lags behind the seat's while the cards turn. */
  hand: null,
  isDealt: false,
  /** Whether the cards on the felt are of a round that this player is not in. */
  isWatching: false,
  /** Whether the chips of an ended hand have left the felt for the player's balance. */
  areChipsHome: false,
  /** The cards face up, from the left. */
  player: [],
  dealer: [],
  /** The balance, less the chips on the felt. */
  creditCents: 0,
};

let seat;
let coach;
let tips;
let sideBet;
let drawTheRest;

/**
 * Lay the table for a seat, and wire up the chips.
 * `draw` draws whatever else the page has. It may give a `headline` and a `reason` of its own.
 */
export function setUp(aSeat, draw = () => ({})) {
  [seat, drawTheRest] = [aSeat, draw];
  coach = new Coach(seat);
  tips = tableTips(table, seat);
  sideBet = new SideBet(seat, redraw);
  setUpFrame();
  for (const chip of document.querySelectorAll(".chip-button")) {
    onPress(chip, () => setAnte((table.isKept ? 0 : table.anteCents) + Number(chip.dataset.cents)));
  }
  onPress(byId("clear"), () => setAnte(0, false));
  onPress(byId("side-bet"), toggleSideBet);
  onPress(byId("repeat"), () => setAnte(seat.lastBet.ante_cents, seat.lastBet.side_bet));
}

const sideCents = (hasSideBet = table.hasSideBet) => (hasSideBet ? GAME.sideBetCents : 0);

/** Put down the ante that a tournament sets, and take it back again once that is over. */
function followFixedBet() {
  if (seat.entries.fixedBet)
    Object.assign(table, { anteCents: seat.entries.fixedBet.ante_cents, isKept: true });
  else if (table.wasFixed) Object.assign(table, { anteCents: 0, isKept: false });
  table.wasFixed = Boolean(seat.entries.fixedBet);
}

/** Hand back any chips whose terms have changed since they were put down, and say so. */
function handBackChangedBets() {
  const { min_ante_cents: least, max_ante_cents: most } = seat.payTable;
  const sentences = [];
  const isTooSmall = table.isKept && table.anteCents > 0 && table.anteCents < least;
  if (!seat.entries.fixedBet && (table.anteCents > most || isTooSmall)) {
    Object.assign(table, { anteCents: 0, isKept: false });
    const limits = { least: briefDollars(least), most: briefDollars(most) };
    sentences.push(
      gettext(
        "The pay table has changed. An ante is now %(least)s to %(most)s, so yours is back with you.",
        limits,
      ),
    );
  }
  if (table.hasSideBet && sideBet.changeSincePlaced) {
    table.hasSideBet = false;
    sentences.push(describeSideBetChange(sideBet.changeSincePlaced, table.isKept));
  }
  if (sentences.length) notify(sentences.join(" "), { stays: true });
}

export function redraw() {
  if (seat.canBet) {
    followFixedBet();
    handBackChangedBets();
  }
  if (!seat.busy) {
    const placedCents = seat.isOpen || table.isKept ? 0 : table.anteCents + sideCents();
    table.creditCents = Math.max(0, seat.balanceCents - placedCents);
  }
  coach.follow();
  render(table, seat, coach, sideBet.jackpot, drawTheRest());
  sideBet.render(table, seat);
  tips.follow();
}

export function update(changes) {
  Object.assign(table, changes);
  redraw();
}

export function restore() {
  const { hand, lastBet, isOpen } = seat;
  const isKept = !isOpen && Boolean(lastBet) && option("keepBet");
  Object.assign(table, {
    hand,
    isKept,
    isDealt: Boolean(hand),
    isWatching: false,
    areChipsHome: Boolean(hand) && !isOpen,
    anteCents: isOpen || isKept ? lastBet.ante_cents : 0,
    hasSideBet: (isOpen || isKept) && lastBet.side_bet,
    betCents: 0,
    player: hand?.cards ?? [],
    dealer: hand ? dealersCardsOnShow(hand) : [],
  });
  if (hand) announce(spoken(hand));
}

/** Send the last hand's chips home, if they are still out, before new ones go down. */
export function clearTheFelt() {
  endCelebration();
  if (table.hand) update({ areChipsHome: true });
}

function setAnte(anteCents, hasSideBet = table.hasSideBet) {
  const { max_ante_cents } = seat.payTable;
  if (anteCents > max_ante_cents) {
    const most = briefDollars(max_ante_cents);
    return notify(gettext("The most you can ante at this table is %(most)s.", { most }));
  }
  const neededCents = fullStakeCents(anteCents) + sideCents(hasSideBet);
  if (neededCents > seat.balanceCents) {
    const [needed, held] = [neededCents, seat.balanceCents].map(dollars);
    return seat.tooLittleMoney(
      hasSideBet
        ? gettext("That ante, its bet and the side bet need %(needed)s, and you have %(held)s.", {
            needed,
            held,
          })
        : gettext("That ante and its bet need %(needed)s, and you have %(held)s.", {
            needed,
            held,
          }),
    );
  }
  notify(null);
  clearTheFelt();
  sound.chip();
  if (hasSideBet) sideBet.place();
  update({ ...BARE_FELT, anteCents, hasSideBet, isKept: false });
  const ante = briefDollars(anteCents);
  announce(
    hasSideBet
      ? gettext("Ante %(ante)s, with the side bet", { ante })
      : gettext("Ante %(ante)s", { ante }),
  );
}

function toggleSideBet() {
  const wasOn = table.hasSideBet;
  setAnte(table.anteCents, !wasOn);
  if (!wasOn && table.hasSideBet) sideBet.advise();
}

export async function turnUp(side, cards, betweenMs) {
  for (const card of cards.slice(table[side].length)) {
    await pause(betweenMs);
    update({ [side]: [...table[side], card] });
    sound.card();
  }
}

/** Give the bets on the felt as the API takes them, and any further terms that were on show. */
export function placedBets() {
  const wager = { ante_cents: table.anteCents, side_bet: table.hasSideBet };
  return [wager, wager.side_bet ? { sideTerms: sideBet.placedUnder ?? undefined } : {}];
}

/** Deal the cards, and turn them up once `getHand` has given the hand. */
export async function showTheDeal(getHand, creditCents) {
  clearTheFelt();
  update({ ...BARE_FELT, isDealt: true, isKept: false, creditCents });
  const hand = await sideBet.during(async () => {
    const [hand] = await Promise.all([getHand(), dealOut()]);
    await turnUp("player", hand.cards, BETWEEN_CARDS_MS);
    await turnUp("dealer", hand.dealer_cards, 2 * BETWEEN_CARDS_MS);
    return hand;
  }, table.hasSideBet);
  update({ hand });
  celebrateSidePrize(hand, winningCards(hand));
  announce(spoken(hand));
}

/** Put any objection to "bet" or "fold". If the player goes ahead, show that and say so. */
export async function goesAheadWith(decision) {
  const isFolding = decision === "fold";
  const objection =
    (await coach.objectionTo(decision)) ?? (isFolding && objectionToFolding(seat.hand));
  // To a poker player, "play it" would mean not to fold.
  const yes = isFolding ? gettext("Fold anyway") : gettext("Bet anyway");
  if (!(await goesAhead(objection && { ...objection, yes }))) return false;
  endCelebration();
  if (isFolding) sound.card();
  else putDownTheBet();
  return true;
}

function putDownTheBet() {
  const betCents = raiseCents(table.anteCents);
  sound.chip();
  update({ betCents, creditCents: Math.max(0, seat.balanceCents - betCents) });
}

export async function turnUpTheDealer(cards) {
  await turnUp("dealer", cards.slice(0, -1), BETWEEN_DEALERS_CARDS_MS);
  await turnUp("dealer", cards, BETWEEN_DEALERS_CARDS_MS + SUSPENSE_MS);
  await pause(TURN_MS);
}

export function settle(hand) {
  const isKept = option("keepBet");
  const anteCents = isKept ? hand.ante_cents : 0;
  const hasSideBet = isKept && Boolean(hand.side_bet);
  update({ hand, isKept, anteCents, hasSideBet, betCents: 0, creditCents: seat.balanceCents });
  announce(spoken(hand));
  const { ante } = winnings(hand);
  if (ante > 0) sound.pay();
  if (ante < 0) sound.sweep();
  celebrate({
    size: ante > 0 ? winSize(hand) : 0, // a side prize had its moment at the deal
    cents: netCents(hand), // on top of the stake, as a table's odds are
    cards: winningCards(hand),
  });
  celebrateFirsts(hand);
  if (paced(1)) setTimeout(() => sendChipsHome(hand), countMs(hand) + paced(ADMIRING_MS));
}

function sendChipsHome(hand) {
  if (table.hand === hand) update({ areChipsHome: true });
}
