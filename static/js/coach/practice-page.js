/** The practice page: drills and a scored test, with nothing at stake. */

import { byId, element } from "../dom.js";
import { GAME } from "../game.js";
import { gettext, percent, pgettext } from "../i18n.js";
import { KIND } from "../kinds/index.js";
import { begin, describeScore } from "./quiz-board.js";
import { hardHands, keptQuiz } from "./quiz-sources.js";
import { readyVersionOf } from "./waiting.js";

const chosen = byId("kind");
const signedPercent = (share) => percent(share, 2).replace("-", "−");

function finish({ topic, result, right, tried }) {
  if (topic === "mistakes")
    return [
      gettext(
        "These are mistakes from hands that you bet on in this site’s game, and you have none yet.",
      ),
    ];
  if (!result)
    return [
      gettext("There is no hand that the two machines play differently. Try the hard hands."),
    ];
  const again = element(
    "a",
    { className: "button primary", href: location.href },
    pgettext("a test", "Take another"),
  );
  return [
    element("p", {}, describeScore({ right, tried })),
    element("p", {}, KIND.describeEstimate(signedPercent(result.own), signedPercent(result.best))),
    again,
  ];
}

function beginTheChosenQuiz() {
  const { value } = chosen;
  const table = GAME.machine ? { machine: GAME.machine } : { game: GAME.slug };
  history.replaceState(null, "", `?${new URLSearchParams({ ...table, kind: value })}`);
  const wanted = value === "test" ? { kind: "test" } : { kind: "drill", topic: value };
  const query = GAME.machine ? `?machine=${GAME.machine}` : "";
  begin(keptQuiz(`games/${GAME.slug}/quizzes/${query}`, wanted, finish));
}

if (chosen) {
  chosen.addEventListener("change", beginTheChosenQuiz);
  beginTheChosenQuiz();
  readyVersionOf("drills").then((drills) => {
    const { value } = chosen;
    if (drills) byId("drills").replaceWith(drills);
    chosen.value = value;
  });
} else {
  begin(hardHands());
}
