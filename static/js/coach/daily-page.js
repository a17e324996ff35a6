/** The daily challenge, and its result to pass on. */

import { byId, element } from "../dom.js";
import { offerToPassOn } from "../passing-on.js";
import { begin } from "./quiz-board.js";
import { keptQuiz } from "./quiz-sources.js";

const text = byId("share-text");

function finish({ topic: day, right, tried, marks }) {
  const squares = marks.map((isRight) => (isRight ? "🟩" : "⬛")).join("");
  const title = `${text.dataset.site} daily challenge, ${day}: ${right}/${tried}`;
  text.value = [title, squares, location.origin + location.pathname].join("\n");
  byId("share").hidden = false;
  byId("score").hidden = true;
  return [
    element("p", {}, `${right} of ${tried} right`),
    element("p", { ariaHidden: "true" }, squares),
    element("p", { className: "hint" }, "Each day has new hands."),
  ];
}

offerToPassOn((text) => ({ text }));
begin(keptQuiz("daily/", {}, finish));
