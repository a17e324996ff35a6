/** The video poker machine: its state, and what each control does to it. */

import { cardName } from "../cards.js";
import { celebrateFirsts } from "../club/trophies.js";
import { Coach } from "../coach/coach.js";
import { byId, onPress } from "../dom.js";
import { GAME } from "../game.js";
import { gettext, ngettext } from "../i18n.js";
import { dollars } from "../money.js";
import { option } from "../options.js";
import { celebrate, endCelebration, winSize } from "../play/fanfare.js";
import { setUpFrame } from "../play/frame.js";
import { announce, notify } from "../play/notices.js";
import { pause } from "../play/pace.js";
import { Seat } from "../play/seat.js";
import { goesAhead } from "../play/second-thought.js";
import { sound } from "../play/sound.js";
import { TURN_MS } from "../play/spot.js";
import { dropIntoBucket, slideIntoSlot } from "./coins.js";
import { turnUpInTurn } from "./dealing.js";
import { machineTips, objectionToDiscarding } from "./first-hand.js";
import { savedHolds, saveHolds } from "./holds.js";
import { render, winningCards } from "./screen.js";
import { spoken, spokenBet } from "./words.js";

const PLACES = [0, 1, 2, 3, 4];
const BETWEEN_LINES_MS = 130;

const machine = {
  coinCents: GAME.coinCents[0],
  /** The coins on each line: in the machine, or riding on the open hand. */
  coins: 0,
  lines: 1,
  /** The lines that have been turned up so far, while they draw in turn. */
  drawn: [],
  /** Whether the coins are the last bet, kept by option. The next coin then starts a new bet. */
  isKept: false,
  wasFixed: false,
  /** The hand on the screen. It lags behind the seat's while the cards turn. */
  hand: null,
  faces: PLACES.map(() => null),
  holds: [],
  /** The balance, less the coins that have been put in. */
  creditCents: 0,
  isDrawing: false,
};

const seat = new Seat({ onChange: redraw, onRestore: restore });
const coach = new Coach(seat);
const tips = machineTips(machine, seat);

const betCents = ({ coins, coinCents, lines }) => coins * coinCents * lines;

/** Put in the bet that a tournament sets, and take it out again once that is over. */
function followFixedBet() {
  const bet = seat.entries.fixedBet;
  if (bet) {
    const { coins, lines, coin_cents: coinCents } = bet;
    if (lines !== machine.lines) machine.hand = null;
    Object.assign(machine, { coins, lines, coinCents, isKept: true });
  } else if (machine.wasFixed) {
    Object.assign(machine, { coins: 0, isKept: false });
  }
  machine.wasFixed = Boolean(bet);
}

function redraw() {
  if (seat.canBet) followFixedBet();
  if (!seat.busy) {
    const insertedCents = seat.isOpen || machine.isKept ? 0 : betCents(machine);
    machine.creditCents = Math.max(0, seat.balanceCents - insertedCents);
  }
  if (seat.isOpen && !machine.isDrawing) machine.holds = savedHolds(seat.hand);
  coach.follow();
  render(machine, seat, coach);
  tips.follow();
}

function update(changes) {
  Object.assign(machine, changes);
  redraw();
}

function restore() {
  const { hand, lastBet, isOpen } = seat;
  const isKept = !isOpen && Boolean(lastBet) && option("keepBet");
  Object.assign(machine, {
    hand,
    isKept,
    isDrawing: false,
    faces: PLACES.map((place) => hand?.cards[place]),
    holds: hand?.hold ?? [],
    coinCents: lastBet?.coin_cents ?? machine.coinCents,
    lines: lastBet?.lines ?? machine.lines,
    drawn: [],
    coins: isOpen || isKept ? lastBet.coins : 0,
  });
  if (hand) announce(spoken(hand));
  if (hand) dropIntoBucket(hand);
}

function putIn(coins, coinCents = machine.coinCents, lines = machine.lines) {
  const bet = { coins, coinCents, lines };
  if (betCents(bet) > seat.balanceCents) {
    const [needed, held] = [betCents(bet), seat.balanceCents].map(dollars);
    return seat.tooLittleMoney(
      gettext("That bet needs %(needed)s, and you have %(held)s.", { needed, held }),
    );
  }
  const already = machine.isKept || coinCents !== machine.coinCents ? 0 : machine.coins;
  endCelebration();
  notify(null);
  update({ ...bet, isKept: false });
  slideIntoSlot(coinCents, coins - already);
  announce(spokenBet(bet));
}

function betOne() {
  putIn(machine.isKept ? 1 : machine.coins + 1);
}

function clear() {
  endCelebration();
  sound.coin();
  notify(null);
  update({ coins: 0, isKept: false, hand: null });
  announce(gettext("Coins handed back"));
}

function changeCoin(step) {
  const coinCents = GAME.coinCents[GAME.coinCents.indexOf(machine.coinCents) + step];
  endCelebration();
  sound.button(step > 0);
  notify(null);
  update({ coinCents, coins: 0, isKept: false, hand: null });
}

/** Go on to the next number of lines. As with a change of coin, any coins come back. */
function changeLines() {
  const counts = GAME.lineCounts;
  const lines = counts[(counts.indexOf(machine.lines) + 1) % counts.length];
  endCelebration();
  sound.button(lines > 1);
  notify(null);
  update({ lines, coins: 0, isKept: false, hand: null, faces: PLACES.map(() => null) });
  announce(ngettext("%(count)s line", "%(count)s lines", lines));
}

function toggleHold(place) {
  const isHeld = !machine.holds.includes(place);
  const holds = PLACES.filter((p) => (p === place ? isHeld : machine.holds.includes(p)));
  saveHolds(seat.hand, holds);
  redraw();
  sound.button(isHeld);
  const card = cardName(seat.hand.cards[place]);
  // Translators: Spoken. The card is "ace of spades", and nothing may have to agree with it.
  announce(isHeld ? gettext("%(card)s held", { card }) : gettext("%(card)s released", { card }));
}

/** Turn cards face down while the request is on its way, and then up, one after another. */
async function turnOver(places, answer) {
  const faces = machine.faces.map((card, place) => (places.includes(place) ? null : card));
  update({ faces, hand: null });
  const [hand] = await Promise.all([answer, pause(TURN_MS)]);
  await turnUpInTurn(places, (place) =>
    update({ faces: machine.faces.with(place, hand.cards[place]) }),
  );
  for (const line of hand.draws?.length > 1 ? hand.draws : []) {
    update({ drawn: [...machine.drawn, line] });
    if (line.payout_cents) sound.coin();
    else sound.card();
    await pause(BETWEEN_LINES_MS);
  }
  announce(spoken(hand));
  return hand;
}

async function deal() {
  endCelebration();
  const creditCents = Math.max(0, seat.balanceCents - betCents(machine));
  update({ holds: [], isKept: false, creditCents });
  const { coinCents, coins, lines } = machine;
  const answer = seat.bet({ coin_cents: coinCents, coins, lines });
  update({ hand: await turnOver(PLACES, answer) });
}

async function draw() {
  const hold = machine.holds;
  const objection = (await coach.objectionTo(hold)) ?? objectionToDiscarding(seat.hand, hold);
  // While the player was thinking, another tab may have changed the holds.
  if (!(await goesAhead(objection)) || `${hold}` !== `${machine.holds}`) return;
  const replaced = PLACES.filter((place) => !hold.includes(place));
  update({ isDrawing: true, holds: hold });
  const hand = await turnOver(replaced, seat.decide("draw", hold, { hold }));
  const isKept = option("keepBet");
  const [coins, creditCents] = [isKept ? hand.coins : 0, seat.balanceCents];
  update({ hand, faces: hand.cards, drawn: [], isDrawing: false, isKept, coins, creditCents });
  dropIntoBucket(hand);
  celebrate({
    size: winSize(hand),
    cents: hand.total_payout_cents, // with the stake, as a machine's prizes are
    cards: winningCards(),
  });
  celebrateFirsts(hand);
  await seat.markVerified();
}

setUpFrame();
for (const id of ["slot", "coin", "bet-one"]) onPress(byId(id), betOne);
onPress(byId("bet-max"), () => putIn(GAME.maxCoins));
onPress(byId("repeat"), () =>
  putIn(seat.lastBet.coins, seat.lastBet.coin_cents, seat.lastBet.lines),
);
onPress(byId("line-count"), changeLines);
onPress(byId("clear"), clear);
onPress(byId("coin-down"), () => changeCoin(-1));
onPress(byId("coin-up"), () => changeCoin(+1));
onPress(byId("deal"), () => seat.step(seat.isOpen ? draw : deal));
for (const [place, root] of document.querySelectorAll(".place").entries()) {
  const button = root.querySelector(".hold");
  onPress(button, () => toggleHold(place));
  root.querySelector(".spot").addEventListener("click", () => button.click());
}
addEventListener("storage", () => {
  const before = `${machine.holds}`;
  redraw();
  if (`${machine.holds}` !== before) byId("warning").close(); // it was about the old holds
});
seat.start();
