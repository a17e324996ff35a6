/** A hand's page: step through its replay, and check it once more. */

import { CHECKERS } from "../checker/games.js";
import { noteOn } from "../checker/notes.js";
import { showProof } from "../checker/proof-view.js";
import { verify } from "../checker/verify.js";
import { showChoices } from "../coach/choices.js";
import { byId, onPress, setEnabled } from "../dom.js";
import { gettext } from "../i18n.js";
import { KIND } from "../kinds/index.js";
import { load } from "../loading.js";
import { offerToPassOn } from "../passing-on.js";

const hand = JSON.parse(byId("record").textContent);
const steps = [...document.querySelectorAll(".replay > ol > li")];
const stepper = document.querySelector(".stepper");
const [back, next] = stepper.querySelectorAll("button");
let position = 0;

function go(to) {
  position = to;
  for (const [index, step] of steps.entries()) step.hidden = index !== position;
  stepper.querySelector("span").textContent = gettext("Step %(number)s of %(all)s", {
    number: position + 1,
    all: steps.length,
  });
  setEnabled(back, position > 0);
  setEnabled(next, position < steps.length - 1);
}

if (byId("copy")) offerToPassOn((url) => ({ url }));
if (hand.state === "settled") {
  onPress(back, () => go(position - 1));
  onPress(next, () => go(position + 1));
  stepper.hidden = false;
  go(0);

  const checker = CHECKERS[hand.game];
  showProof(byId("proof"), await verify(checker, hand, noteOn(checker, hand)));
  const played = { decision: checker.decisionOf(hand), wagerCents: KIND.wagerCents(hand) };
  const advice = await load(byId("choices"), `hands/${hand.id}/advice/?reasons=true`);
  showChoices(byId("choices"), advice, { ...played, isByHouse: hand.finished_by_house });
}
