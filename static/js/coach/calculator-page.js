/**
 * The calculator page: pick or type any cards, and see every choice ranked.
 * The page's address keeps the hand.
 */

import { Problem, request } from "../api.js";
import { cardName } from "../cards.js";
import { byId, cardDrawing, element, onPress, setEnabled } from "../dom.js";
import { GAME } from "../game.js";
import { gettext, ngettext } from "../i18n.js";
import { showChoices } from "./choices.js";

const form = byId("calculator");
const { cards: typed, coins } = form.elements;
let picked = [];
let questions = 0;

function cardButton(card) {
  const button = element("button", { type: "button", className: "pick" }, cardDrawing(card));
  button.dataset.card = card;
  onPress(button, () =>
    pick(picked.includes(card) ? picked.filter((c) => c !== card) : [...picked, card]),
  );
  return button;
}

const suitOrder = (card) => "shdc12".indexOf(card[1]);
const deck = JSON.parse(byId("cards-of-the-deck").textContent)
  .toSorted((a, b) => suitOrder(a) - suitOrder(b))
  .map(cardButton);

function draw() {
  const slots = [...document.querySelectorAll(".picked li")];
  const focused = slots.findIndex((slot) => slot.contains(document.activeElement));
  const removed = document.activeElement.dataset.card;
  for (const button of deck) {
    const { card } = button.dataset;
    button.setAttribute(
      "aria-label",
      card[0] === "X" ? gettext("joker %(number)s", { number: card[1] }) : cardName(card),
    );
    button.setAttribute("aria-pressed", picked.includes(card));
    setEnabled(button, picked.includes(card) || picked.length < GAME.cardsSeen);
  }
  for (const [place, slot] of slots.entries()) {
    const button = picked[place] && cardButton(picked[place]);
    // Translators: The card is "king of spades". Leave out an article that would have to agree.
    button?.setAttribute(
      "aria-label",
      gettext("Remove the %(card)s", { card: cardName(picked[place]) }),
    );
    slot.firstElementChild.replaceChildren(button ?? "");
  }
  // The focus goes to the card that takes a removed one's place, or else back to the deck.
  if (focused >= 0) {
    const neighbour = slots[Math.min(focused, picked.length - 1)]?.querySelector("button");
    (neighbour ?? deck.find((button) => button.dataset.card === removed)).focus();
  }
}

function say(text, isError = false) {
  byId("status").textContent = text;
  byId("status").classList.toggle("errorlist", isError);
  typed.setAttribute("aria-invalid", isError);
}

function keepInTheAddress() {
  const query = new URLSearchParams(new FormData(form));
  history.replaceState(null, "", `?${query}`);
  // The hand goes along to the player's machines, to be compared there.
  for (const tab of document.querySelectorAll(".tabs .own")) {
    const machine = new URLSearchParams(tab.search).get("machine");
    tab.search = new URLSearchParams({ ...Object.fromEntries(query), machine });
  }
  return query;
}

function pick(cards) {
  picked = cards;
  typed.value = cards.join(" ");
  questions++;
  keepInTheAddress();
  draw();
  byId("choices").replaceChildren();
  const missing = GAME.cardsSeen - cards.length;
  if (!missing) ask();
  else if (cards.length)
    say(ngettext("Pick %(count)s more card.", "Pick %(count)s more cards.", missing));
  else say(ngettext("Pick %(count)s card.", "Pick %(count)s cards.", missing));
}

async function ask() {
  const question = ++questions;
  const query = keepInTheAddress();
  const path = `games/${GAME.slug}/advice/?${query}&reasons=true`;
  const advice = await request(path, {
    onDelay: (why) => say(why ? [why, gettext("Trying again.")].join(" ") : ""),
  }).catch((error) => error);
  if (question !== questions) return;
  if (advice instanceof Problem) {
    picked = [];
    draw();
    byId("choices").replaceChildren();
    return say(advice.errors.cards?.[0] ?? advice.message, true);
  }
  picked = advice.cards;
  draw();
  say(gettext("Dealt: %(hand)s.", { hand: GAME.labels[advice.category] }));
  showChoices(byId("choices"), advice);
  document.querySelector(".choices li").scrollIntoView({ block: "nearest" });
}

byId("deck").append(...deck);
onPress(byId("clear"), () => pick([]));
coins?.addEventListener("change", () => picked.length === GAME.cardsSeen && ask());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (typed.value.trim()) ask();
  else pick([]);
});

const given = new URLSearchParams(location.search);
if (coins && [...coins.options].some(({ value }) => value === given.get("coins")))
  coins.value = given.get("coins");
pick([]);
typed.value = given.get("cards") ?? "";
if (typed.value) ask();
