/** The practice page: decide with nothing at stake, and be graded at once. */

import { cardName } from "../cards.js";
import { choiceFor, describeChoice, isBest } from "../coach/advice.js";
import { showChoices } from "../coach/choices.js";
import { byId, element, onPress, setEnabled } from "../dom.js";
import { GAME } from "../game.js";
import { listenForKeys } from "../keys.js";
import { KIND } from "../kinds/index.js";
import { load } from "../loading.js";
import { Spot } from "../play/spot.js";

const source = byId("kind");
const spots = Spot.within(byId("practice"));
const holdButtons = [...document.querySelectorAll(".hold")];
const decisionButtons = [...document.querySelectorAll("[data-decision]")];
const NOTHING_TO_PRACTISE = {
  not_found: "You have made no mistake in this game yet. Try the hard hands.",
  not_signed_in: "Sign in to practise your own mistakes.",
};

const STEP_GAP_MS = 400;

const drill = { advice: null, holds: [], isGraded: false, turn: 0, right: 0, tried: 0 };

function update(changes) {
  const { advice, holds, isGraded, right, tried } = Object.assign(drill, changes);
  for (const [place, spot] of spots.entries()) {
    spot.show(advice?.cards[place], {
      tag: holds.includes(place) ? "Held" : "",
      isAdvised: isGraded && KIND.placesHeld(KIND.decisionIn(advice.choices[0])).includes(place),
    });
  }
  for (const [place, button] of holdButtons.entries()) {
    button.setAttribute("aria-pressed", holds.includes(place));
    button.setAttribute("aria-label", `Hold ${advice ? cardName(advice.cards[place]) : place + 1}`);
  }
  for (const button of [...holdButtons, ...decisionButtons])
    setEnabled(button, Boolean(advice) && !isGraded);
  const hadFocus = [byId("next"), ...decisionButtons].includes(document.activeElement);
  for (const button of decisionButtons) button.hidden = isGraded;
  byId("next").hidden = !isGraded;
  if (hadFocus) (isGraded ? byId("next") : decisionButtons[0]).focus();
  byId("wager").textContent = advice
    ? `Costs are for ${KIND.describePracticeWager(advice.coins)}.`
    : "";
  byId("score").textContent = tried ? `${right} of ${tried} right` : "";
}

async function next() {
  const turn = drill.turn;
  update({ advice: null, holds: [], isGraded: false, turn: turn + 1 });
  byId("choices").replaceChildren();
  const path = `games/${GAME.slug}/practice/?kind=${source.value}&turn=${turn}`;
  update({ advice: await load(byId("grade"), path, NOTHING_TO_PRACTISE) });
}

function grade(decision) {
  const { advice, right, tried } = drill;
  const isRight = isBest(advice, choiceFor(advice, decision));
  update({ isGraded: true, right: right + isRight, tried: tried + 1 });
  const best = describeChoice(advice, advice.choices[0]).toDo;
  byId("grade").textContent = isRight ? "✓ Right" : `✗ The best play is to ${best}`;
  // A key that bounces must not skip the lesson.
  setEnabled(byId("next"), false);
  setTimeout(() => setEnabled(byId("next"), true), STEP_GAP_MS);
  showChoices(byId("choices"), advice, { decision, wagerCents: advice.coins * 1_00 });
  if (advice.hand_id) {
    const link = element("a", { href: `/hands/${advice.hand_id}/` }, "See how you played it then");
    byId("choices").append(element("p", {}, link));
  }
}

for (const [place, button] of holdButtons.entries()) {
  onPress(button, () => {
    const { holds } = drill;
    update({
      holds: holds.includes(place) ? holds.filter((p) => p !== place) : [...holds, place].sort(),
    });
  });
  spots[place].root.addEventListener("click", () => button.click());
}
for (const button of decisionButtons)
  onPress(button, () => grade(button.dataset.decision || drill.holds));
onPress(byId("next"), next);
source.addEventListener("change", () => {
  drill.turn = 0;
  next();
});
if (new URLSearchParams(location.search).get("kind") === "mistakes") source.value = "mistakes";
listenForKeys();
next();
