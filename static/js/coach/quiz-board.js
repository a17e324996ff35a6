/**
 * The board on which practice hands are decided.
 *
 * Its hands come from a source, which has `begin()`, `answer(question, decision)` and `next()`.
 * The first and the last give a quiz, as the API does, and `answer` gives it with the advice.
 * A source of one hand has no `next`.
 */

import { byId, element, onPress, setEnabled, setText } from "../dom.js";
import { GAME } from "../game.js";
import { gettext, number } from "../i18n.js";
import { listenForKeys } from "../keys.js";
import { nameHoldButton } from "../kinds/draw-poker.js";
import { KIND } from "../kinds/index.js";
import { turnUpInTurn } from "../machine/dealing.js";
import { setUpMute } from "../play/mute.js";
import { pause } from "../play/pace.js";
import { sound } from "../play/sound.js";
import { Spot, TURN_MS } from "../play/spot.js";
import { choiceFor, describeBest, describeChoice, isBest } from "./advice.js";
import { showChoices } from "./choices.js";
import { headlineFor } from "./dealt-hand.js";
import { FirstLook } from "./first-look.js";

// A key that bounces must not skip the lesson.
const STEP_GAP_MS = 400;
// Nothing is at stake, but costs are told in money: by a player's own machine's coin, or in dollars.
const COIN_CENTS = GAME.practiceCoinCents ?? 1_00;

const spots = Spot.within(byId("practice"));
const holdButtons = [...document.querySelectorAll(".hold")];
const decisionButtons = [...document.querySelectorAll("[data-decision]")];
const NO_HAND = {
  quiz: null,
  question: null,
  /** How many cards have been turned up, from the left. */
  cardsUp: 0,
  isDealt: false,
  isSeen: false,
  holds: [],
  isSent: false,
  advice: null,
};
const board = { source: null, ...NO_HAND };
const firstLook = new FirstLook(() => update({ isSeen: true }));

function update(changes) {
  const { quiz, question, isDealt } = Object.assign(board, changes);
  const isOver = Boolean(quiz) && !question;
  // While the page is busy, a key waits for its button to light, as it does at the machine.
  document.body.dataset.busy = !isDealt && !isOver;
  byId("question").hidden = isOver;
  drawHeadline(isDealt ? headlineFor(question.cards) : ["", ""]);
  drawCards(board);
  drawMoves(board);
  setText(byId("progress"), describeProgress(quiz, question));
  byId("wager").textContent = question
    ? KIND.describePracticeWager(question.coins, COIN_CENTS)
    : "";
  if (byId("earlier-table")) byId("earlier-table").hidden = !question?.has_an_earlier_table;
  byId("score").textContent = quiz?.tried ? describeScore(quiz) : "";
}

export function describeScore({ right, tried }) {
  return gettext("%(right)s of %(tried)s right", { right: number(right), tried: number(tried) });
}

function drawHeadline([name, beside]) {
  const headline = byId("headline");
  if (headline.textContent === `${name} ${beside}`) return; // or a screen reader would repeat it
  headline.replaceChildren(element("b", {}, name), " ", element("span", {}, beside));
}

function drawCards({ question, cardsUp, isDealt, holds, isSent, advice }) {
  const faces = question?.cards.slice(0, cardsUp) ?? [];
  const advised = advice ? KIND.placesHeld(KIND.decisionIn(advice.choices[0])) : [];
  for (const [place, spot] of spots.entries()) {
    spot.show(faces[place], { isHeld: holds.includes(place), isAdvised: advised.includes(place) });
  }
  for (const [place, button] of holdButtons.entries()) {
    button.setAttribute("aria-pressed", holds.includes(place));
    button.setAttribute("aria-label", nameHoldButton(faces[place], place));
    setEnabled(button, isDealt && !isSent);
  }
}

function drawMoves({ source, quiz, isDealt, isSeen, isSent, advice }) {
  const hadFocus = [byId("next"), ...decisionButtons].includes(document.activeElement);
  for (const button of decisionButtons) {
    setEnabled(button, isDealt && isSeen && !isSent);
    button.hidden = Boolean(advice);
  }
  const isLast = Boolean(quiz) && quiz.length === quiz.tried;
  byId("next").hidden = !advice || !source.next;
  byId("to-the-next").hidden = isLast;
  byId("to-the-result").hidden = !isLast;
  if (hadFocus) (advice ? byId("next") : decisionButtons[0]).focus();
}

function describeProgress(quiz, question) {
  if (question?.is_a_comeback) return gettext("You missed this one before");
  if (!question || !quiz.length) return "";
  return gettext("Hand %(number)s of %(all)s", { number: question.number, all: quiz.length });
}

function noticePress() {
  if (!board.isSeen) firstLook.pressedEarly();
}

/** Any key but those of "Next hand" is meant for the hand that is showing, and ends its deal. */
function noticeKey({ key, code }) {
  const isTyped = key.length === 1 || code.startsWith("Key");
  if (key === "Enter" || key === " ") noticePress();
  else if (isTyped && board.cardsUp && !board.isSeen) {
    update({ cardsUp: spots.length, isDealt: true, isSeen: true });
  }
}

/** Turn the cards face down, and deal the question of the quiz that is on its way. */
async function show(coming) {
  const { source } = board;
  const turningDown = board.cardsUp && pause(TURN_MS);
  firstLook.reset();
  update(NO_HAND);
  byId("choices").replaceChildren();
  const quiz = await coming;
  if (source !== board.source) return;
  update({ quiz, question: quiz.question });
  byId("grade").replaceChildren(...(quiz.question ? [] : source.finish(quiz)));
  if (quiz.question) await deal(quiz.question, turningDown);
}

async function deal(question, turningDown) {
  const isCalledOff = () => board.question !== question || board.isDealt;
  firstLook.arrived();
  await turningDown;
  await turnUpInTurn(spots.keys(), (place) => update({ cardsUp: place + 1 }), isCalledOff);
  if (isCalledOff()) return;
  update({ isDealt: true });
  firstLook.dealt();
}

async function answer(given) {
  const { source, question } = board;
  update({ isSent: true });
  sound.card();
  // If another tab has answered this question, that answer is the one that counts.
  const { decision, advice, quiz, other_machine: other } = await source.answer(question, given);
  if (source !== board.source) return;
  update({ quiz, advice, holds: KIND.placesHeld(decision) });
  const isRight = isBest(advice, choiceFor(advice, decision));
  byId("grade").textContent = isRight ? gettext("✓ Right") : `✗ ${describeBest(advice)}`;
  if (isRight) sound.coin();
  setEnabled(byId("next"), false);
  setTimeout(() => setEnabled(byId("next"), true), STEP_GAP_MS);
  const wagerCents = question.wagerCents ?? question.coins * COIN_CENTS;
  showChoices(byId("choices"), advice, { decision, wagerCents });
  if (other) {
    const { bestOn } = describeChoice(advice, choiceFor(advice, other.hold));
    const said = element("p", {}, bestOn(element("bdi", {}, other.name)));
    byId("choices").firstElementChild.after(said);
  }
  if (question.hand_id) {
    const link = element(
      "a",
      { href: `/hands/${question.hand_id}/` },
      gettext("See how you played it then"),
    );
    byId("choices").append(element("p", {}, link));
  }
}

/** Begin asking a source's hands. Its `finish(quiz)` gives what to show when they run out. */
export function begin(source) {
  board.source = source;
  show(source.begin());
}

function toggleHold(place) {
  const isHeld = !board.holds.includes(place);
  const others = board.holds.filter((each) => each !== place);
  update({ holds: isHeld ? [...others, place].sort() : others, isSeen: true });
  sound.button(isHeld);
}

for (const [place, button] of holdButtons.entries()) {
  onPress(button, () => toggleHold(place));
  spots[place].root.addEventListener("click", () => button.click());
}
for (const button of decisionButtons) {
  onPress(button, () => answer(button.dataset.decision || board.holds));
  button.addEventListener("pointerdown", noticePress);
}
onPress(byId("next"), () => show(board.source.next()));
document.addEventListener("keydown", noticeKey, { capture: true });
setUpMute();
listenForKeys();
