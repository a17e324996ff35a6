/** Draws the table from its state. Nothing here changes that state. */

import { showHint } from "../coach/hint.js";
import { byId, element, setEnabled, setText } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";
import { raiseCents } from "../kinds/caribbean-stud.js";
import { briefDollars } from "../money.js";
import { countMs, winSize } from "../play/fanfare.js";
import { Meter } from "../play/meter.js";
import { animate, offset, paced } from "../play/pace.js";
import { sound } from "../play/sound.js";
import { Spot } from "../play/spot.js";
import { drawCircles } from "./circles.js";
import { decidingCards, scoringCards, shortOfAceKing } from "./deciding-cards.js";
import { dealersName, handName, reason } from "./hand-names.js";
import { isShowdown, verdict } from "./words.js";

const BETWEEN_CARDS_MS = 50;
const FACE_DOWN = "rotateY(180deg)";
const LOSERS = {
  player_wins: "dealer",
  dealer_does_not_qualify: "dealer",
  dealer_wins: "player",
  folded: "player",
};
// A headline of up to this many letters has room for larger type.
const BRIEF_HEADLINE = 26;
const spots = { player: Spot.within(byId("player")), dealer: Spot.within(byId("dealer")) };
const creditMeter = new Meter(byId("credit"));
let lastHand = null;

/** `words` may have a `headline` and a `reason`, to show in place of the usual ones. */
export function render(table, seat, coach, jackpot, words) {
  if (!seat.payTable) return;
  const { hand } = table;
  drawOdds(seat.payTable, hand);
  const edge = coach.percent();
  setText(
    byId("edge"),
    edge ? gettext("House edge %(edge)s of the ante, with best play", { edge }) : "",
  );
  showHint(hand && !table.betCents && !seat.decision ? coach.hint : null);
  drawCards(table);
  drawHeadline(table, seat, words.headline);
  setText(byId("reason"), words.reason ?? (hand && isShowdown(hand) ? reason(hand) : ""));
  drawCircles(table, jackpot);
  drawControls(table, seat);
  const isBeingPaid = hand && hand !== lastHand && !table.areChipsHome;
  creditMeter.show(table.creditCents, isBeingPaid ? countMs(hand) : 0, 1_00);
  lastHand = hand;
}

/** Deal the cards from the shoe, face down and in turn, while the bet is on its way. */
export function dealOut() {
  const order = spots.player.flatMap((spot, place) => [spot, spots.dealer[place]]);
  const journeys = order.map(({ root }) => offset(root, byId("shoe")));
  const slides = order.map(({ root }, index) => {
    const delay = BETWEEN_CARDS_MS * index;
    if (index % 2 === 0 && paced(1)) sound.slide(paced(delay) / 1000);
    const slide = [
      { transform: `${journeys[index]} rotate(40deg) scale(0) ${FACE_DOWN}` },
      { transform: `${journeys[index]} rotate(40deg) scale(0.4) ${FACE_DOWN}`, offset: 0.05 },
      { transform: `translate(0) rotate(0) scale(1) ${FACE_DOWN}` },
    ];
    return animate(root.querySelector(".turner"), slide, { duration: 300, delay });
  });
  return Promise.all(slides);
}

/** Give the player's cards that make their hand, for a celebration. */
export function winningCards({ cards }) {
  const scoring = scoringCards(cards);
  return spots.player.filter((_, place) => scoring.includes(cards[place])).map(({ root }) => root);
}

const describeLimits = ({ min_ante_cents, max_ante_cents }) =>
  gettext("%(least)s to %(most)s", {
    least: briefDollars(min_ante_cents),
    most: briefDollars(max_ante_cents),
  });

function drawOdds(payTable, hand) {
  setText(byId("limits"), describeLimits(payTable));
  // In an open hand, the row says what a win would pay. Afterwards it stays lit only if it paid.
  const hasPaid = hand?.outcome === "player_wins";
  const lit = hand?.state === "open" || hasPaid ? hand.category : null;
  for (const row of document.querySelectorAll(".odds:not(#side-prizes) tr")) {
    const isLit = row.dataset.category === lit;
    setText(row.cells[1], gettext("%(odds)s to 1", { odds: payTable.odds[row.dataset.category] }));
    row.setAttribute("aria-current", isLit);
    row.classList.toggle("paying", isLit && hasPaid);
  }
  const odds = hasPaid && hand.pay_table.odds[hand.category];
  setText(byId("pays"), hasPaid ? gettext("pays %(odds)s to 1", { odds }) : "");
}

function deciding(hand) {
  if (hand?.outcome === "player_wins") return decidingCards(hand.cards, hand.dealer_cards);
  if (hand?.outcome === "dealer_wins") return decidingCards(hand.dealer_cards, hand.cards);
  return hand?.outcome === "dealer_does_not_qualify" ? [shortOfAceKing(hand.dealer_cards)] : [];
}

function drawCards(table) {
  const { hand } = table;
  const decisive = deciding(hand);
  const loser = LOSERS[hand?.outcome];
  byId("dealer").classList.toggle("falls-short", hand?.outcome === "dealer_does_not_qualify");
  for (const side of ["player", "dealer"]) {
    for (const [place, spot] of spots[side].entries()) {
      const card = table[side][place];
      spot.show(card, {
        isMarked: decisive.includes(card),
        dimmed: side === loser && !decisive.includes(card),
        isEmpty: !table.isDealt || (side === "player" && table.isWatching),
      });
    }
  }
  setText(byId("player-name"), hand ? handName(hand.cards) : "");
  setText(byId("dealer-name"), dealersName(table.dealer));
}

function drawHeadline({ hand, anteCents, betCents }, seat, instead) {
  const isReady = anteCents >= seat.payTable.min_ante_cents;
  let words = isReady
    ? [
        pgettext("headline", "Press deal"),
        seat.entries.fixedBet
          ? pgettext("after a headline", "good luck")
          : pgettext("after a headline", "or add chips"),
      ]
    : [pgettext("headline", "Place your ante"), describeLimits(seat.payTable)];
  if (instead) words = instead;
  else if (hand && !betCents) words = verdict(hand, seat.shortCents);
  else if (seat.busy) words = [];
  const headline = byId("headline");
  headline.replaceChildren(
    ...(words.length ? [element("b", {}, words[0]), " ", element("span", {}, words[1])] : []),
  );
  headline.classList.toggle("brief", headline.textContent.length <= BRIEF_HEADLINE);
  headline.classList.toggle("winning", Boolean(hand) && !instead && winSize(hand) > 0);
}

function drawControls({ hand, anteCents, hasSideBet }, seat) {
  const shown = byId(seat.moves ?? (hand?.state === "open" ? "deciding" : "betting"));
  const hidden = [...document.querySelectorAll(".moves")].filter((each) => each !== shown);
  // Move the focus from a button now hidden to the new group, where a stray Enter bets nothing.
  const hadFocus = hidden.some((each) => each.contains(document.activeElement));
  for (const each of [shown, ...hidden]) each.hidden = each !== shown;
  if (hadFocus) shown.focus();

  for (const chip of document.querySelectorAll(".chip-button")) setEnabled(chip, seat.canChooseBet);
  setEnabled(byId("clear"), seat.canChooseBet && (anteCents > 0 || hasSideBet));
  const canRebet = seat.canChooseBet && Boolean(seat.lastBet);
  setEnabled(byId("repeat"), canRebet);
  byId("repeat").classList.toggle("next", canRebet && !anteCents && !hasSideBet);
  setEnabled(
    byId("deal"),
    seat.canStep && seat.canBet && anteCents >= seat.payTable.min_ante_cents,
  );
  for (const id of ["fold", "raise"])
    setEnabled(byId(id), seat.canStep && seat.isOpen && !seat.decision);
  const bet = briefDollars(raiseCents(anteCents));
  setText(byId("raise"), pgettext("button", "Bet %(bet)s", { bet }));
}
