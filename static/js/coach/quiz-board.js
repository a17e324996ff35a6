/**
 * The board on which practice hands are decided.
 *
 * Its hands come from a source, which has `begin()`, `answer(question, decision)` and `next()`.
 * The first and the last give a quiz, as the API does, and `answer` gives it with the advice.
 * A source of one hand has no `next`.
 */

import { cardName } from "../cards.js";
import { byId, element, onPress, setEnabled } from "../dom.js";
import { listenForKeys } from "../keys.js";
import { KIND } from "../kinds/index.js";
import { Spot } from "../play/spot.js";
import { choiceFor, describeChoice, isBest } from "./advice.js";
import { showChoices } from "./choices.js";

// A key that bounces must not skip the lesson.
const STEP_GAP_MS = 400;
// A press that comes sooner than this after a new hand was meant for whatever brought the hand.
const FIRST_LOOK_MS = 1000;

const spots = Spot.within(byId("practice"));
const holdButtons = [...document.querySelectorAll(".hold")];
const decisionButtons = [...document.querySelectorAll("[data-decision]")];
const NO_HAND = {
  quiz: null,
  question: null,
  holds: [],
  advice: null,
  isSent: false,
  isSeen: false,
};
const board = { source: null, ...NO_HAND };
let firstLook;

function update(changes) {
  const { quiz, question, holds, advice, isSent, isSeen } = Object.assign(board, changes);
  const advised = advice ? KIND.placesHeld(KIND.decisionIn(advice.choices[0])) : [];
  for (const [place, spot] of spots.entries()) {
    const tag = holds.includes(place) ? "Held" : "";
    spot.show(question?.cards[place], { tag, isAdvised: advised.includes(place) });
  }
  for (const [place, button] of holdButtons.entries()) {
    const card = question ? cardName(question.cards[place]) : place + 1;
    button.setAttribute("aria-pressed", holds.includes(place));
    button.setAttribute("aria-label", `Hold ${card}`);
  }
  const isAsked = Boolean(question) && !isSent;
  for (const button of holdButtons) setEnabled(button, isAsked);
  for (const button of decisionButtons) setEnabled(button, isAsked && isSeen);

  const isOver = Boolean(quiz) && !question;
  const hadFocus = [byId("next"), ...decisionButtons].includes(document.activeElement);
  for (const button of decisionButtons) button.hidden = Boolean(advice) || isOver;
  byId("question").hidden = isOver;
  byId("next").hidden = !advice || !board.source.next;
  byId("next").textContent = quiz?.length === quiz?.tried ? "See my result" : "Next hand";
  if (hadFocus) (advice ? byId("next") : decisionButtons[0]).focus();

  byId("progress").textContent = describeProgress(quiz, question);
  byId("wager").textContent = question
    ? `Costs are for ${KIND.describePracticeWager(question.coins)}.`
    : "";
  byId("score").textContent = quiz?.tried ? `${quiz.right} of ${quiz.tried} right` : "";
}

function describeProgress(quiz, question) {
  if (question?.is_a_comeback) return "You missed this one before";
  return question && quiz.length ? `Hand ${question.number} of ${quiz.length}` : "";
}

/** Take no answer to a new hand until the presses have stopped for a moment. */
function waitForAFirstLook() {
  if (!board.question || board.isSeen) return;
  clearTimeout(firstLook);
  firstLook = setTimeout(() => update({ isSeen: true }), FIRST_LOOK_MS);
}

/** Any key but those of "Next hand" is meant for the hand that is showing. */
function noticeKey({ key, code }) {
  const isTyped = key.length === 1 || code.startsWith("Key");
  if (key === "Enter" || key === " ") waitForAFirstLook();
  else if (board.question && !board.isSeen && isTyped) update({ isSeen: true });
}

/** Clear the board, and show the question of the quiz that is on its way. */
async function show(coming) {
  const { source } = board;
  clearTimeout(firstLook);
  update(NO_HAND);
  byId("choices").replaceChildren();
  const quiz = await coming;
  if (source !== board.source) return;
  update({ quiz, question: quiz.question });
  waitForAFirstLook();
  byId("grade").replaceChildren(...(quiz.question ? [] : source.finish(quiz)));
}

async function answer(given) {
  const { source, question } = board;
  update({ isSent: true });
  // If another tab has answered this question, that answer is the one that counts.
  const { decision, advice, quiz } = await source.answer(question, given);
  if (source !== board.source) return;
  update({ quiz, advice, holds: KIND.placesHeld(decision) });
  const best = describeChoice(advice, advice.choices[0]).instruction;
  const isRight = isBest(advice, choiceFor(advice, decision));
  byId("grade").textContent = isRight ? "✓ Right" : `✗ The best play is to ${best}`;
  setEnabled(byId("next"), false);
  setTimeout(() => setEnabled(byId("next"), true), STEP_GAP_MS);
  const wagerCents = question.wagerCents ?? question.coins * 1_00;
  showChoices(byId("choices"), advice, { decision, wagerCents });
  if (question.hand_id) {
    const link = element(
      "a",
      { href: `/hands/${question.hand_id}/` },
      "See how you played it then",
    );
    byId("choices").append(element("p", {}, link));
  }
}

/** Begin asking a source's hands. Its `finish(quiz)` gives what to show when they run out. */
export function begin(source) {
  board.source = source;
  show(source.begin());
}

for (const [place, button] of holdButtons.entries()) {
  onPress(button, () => {
    const others = board.holds.filter((each) => each !== place);
    const holds = board.holds.includes(place) ? others : [...others, place].sort();
    update({ holds, isSeen: true });
  });
  spots[place].root.addEventListener("click", () => button.click());
}
for (const button of decisionButtons) {
  onPress(button, () => answer(button.dataset.decision || board.holds));
  button.addEventListener("pointerdown", waitForAFirstLook);
}
onPress(byId("next"), () => show(board.source.next()));
document.addEventListener("keydown", noticeKey, { capture: true });
listenForKeys();
