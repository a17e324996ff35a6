/** The practice page: drills and a scored test, with nothing at stake. */

import { byId, element } from "../dom.js";
import { GAME } from "../game.js";
import { begin } from "./quiz-board.js";
import { hardHands, keptQuiz } from "./quiz-sources.js";

const chosen = byId("kind");
const percent = (share) => `${(100 * share).toFixed(2)}%`.replace("-", "−");

function finish({ result, right, tried }) {
  if (!result) return ["You have made no mistake in this game yet. Try the hard hands."];
  const again = element("a", { className: "button primary", href: location.href }, "Take another");
  const estimate = `Judged by these hands, your ${result.figure.toLowerCase()} is ${percent(result.own)}.`;
  return [
    element("p", {}, `${right} of ${tried} right`),
    element("p", {}, `${estimate} With best play it is ${percent(result.best)}.`),
    again,
  ];
}

function beginTheChosenQuiz() {
  const { value } = chosen;
  history.replaceState(null, "", `?${new URLSearchParams({ game: GAME.slug, kind: value })}`);
  const wanted = value === "test" ? { kind: "test" } : { kind: "drill", topic: value };
  begin(keptQuiz(`games/${GAME.slug}/quizzes/`, wanted, finish));
}

if (chosen) {
  chosen.addEventListener("change", beginTheChosenQuiz);
  beginTheChosenQuiz();
} else {
  begin(hardHands());
}
