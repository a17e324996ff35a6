/** The daily challenge, and its result to pass on. */

import { byId, element } from "../dom.js";
import { gettext } from "../i18n.js";
import { offerToPassOn } from "../passing-on.js";
import { begin, describeScore } from "./quiz-board.js";
import { keptQuiz } from "./quiz-sources.js";

const text = byId("share-text");

function finish({ topic, right, tried, marks }) {
  const squares = marks.map((isRight) => (isRight ? "🟩" : "⬛")).join("");
  const [year, month, day] = topic.split("-");
  // Translators: A date in figures. Put its parts in your language's order.
  const date = gettext("%(year)s-%(month)s-%(day)s", { year, month, day });
  const values = { site: text.dataset.site, date, right, tried };
  const title = gettext("%(site)s daily challenge, %(date)s: %(right)s/%(tried)s", values);
  text.value = [title, squares, location.origin + location.pathname].join("\n");
  byId("share").hidden = false;
  byId("score").hidden = true;
  return [
    element("p", {}, describeScore({ right, tried })),
    element("p", { ariaHidden: "true" }, squares),
    element("p", { className: "hint" }, gettext("Each day has new hands.")),
  ];
}

offerToPassOn((text) => ({ text }));
begin(keptQuiz("daily/", {}, finish));
