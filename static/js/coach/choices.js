/** The ranked list of a hand's choices, each of which opens to show its odds. */

import { element } from "../dom.js";
import { GAME } from "../game.js";
import { KIND } from "../kinds/index.js";
import { approximately, averageMoney, choiceFor, isBest, judgement, shortfall } from "./advice.js";
import { cardParagraph, comparison, nameOf } from "./reasons.js";

const SHOWN_AT_FIRST = 6;

/** Show the ranked choices. With `decision`, also judge it at a wager of `wagerCents`. */
export function showChoices(container, advice, { decision, wagerCents, isByHouse } = {}) {
  const own = decision === undefined ? null : choiceFor(advice, decision);
  const whose = isByHouse ? "House" : "Yours";
  const items = advice.choices.map((choice, index) => {
    const item = element("li", {}, row(advice, choice, choice === own ? whose : "", wagerCents));
    item.classList.toggle("best", isBest(advice, choice));
    item.hidden = index >= SHOWN_AT_FIRST && choice !== own && !isBest(advice, choice);
    return item;
  });
  items[0].firstElementChild.open = !own || isBest(advice, own);

  const more = element("button", { className: "button small" }, `Show all ${items.length}`);
  const next = items.find((item) => item.hidden);
  more.onclick = () => {
    for (const item of items) item.hidden = false;
    more.remove();
    next.querySelector("summary").focus();
  };
  container.replaceChildren(
    ...(own
      ? [
          element(
            "p",
            { className: "judgement" },
            judgement(advice, decision, wagerCents, isByHouse),
          ),
        ]
      : []),
    element("p", { className: "comparison" }, comparison(advice, own ?? undefined)),
    cardParagraph(advice),
    element(
      "p",
      { className: "hint" },
      `Ranked by average ${KIND.RANKED_BY}. Open one for its odds.`,
    ),
    element("ol", {}, ...items),
    ...(next ? [more] : []),
  );
}

function row(advice, choice, whose, wagerCents) {
  const rank = 1 + advice.choices.findIndex(({ ev }) => ev === choice.ev);
  const behind = shortfall(advice, choice);
  const cost = wagerCents ? averageMoney(behind * wagerCents) : behind.toFixed(4);
  const standing = isBest(advice, choice) ? "Best" : `−${cost}`;
  const summary = element(
    "summary",
    {},
    element("span", { className: "rank" }, `${rank}`),
    KIND.drawDecision(KIND.decisionIn(choice), advice.cards),
    element(
      "span",
      { className: "name" },
      nameOf(advice, choice),
      " ",
      element("b", { className: "own" }, whose),
    ),
    element("span", { className: "value" }, element("b", {}, signed(choice)), " ", standing),
  );
  return element("details", {}, summary, odds(choice));
}

const signed = (choice) => approximately(choice).toFixed(4).replace("-", "−");

function odds({ ev, ways, counts }) {
  const number = (n, digits = 0) => n.toLocaleString("en-US", { maximumFractionDigits: digits });
  const rows = Object.entries(counts).map(([ending, count]) => {
    const share = count / ways;
    const chance = share >= 0.01 ? `${number(100 * share, 1)}%` : `1 in ${number(1 / share)}`;
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, GAME.labels[ending]),
      element("td", { className: "number maths" }, number(count)),
      element("td", { className: "number" }, count ? chance : "never"),
    );
  });
  const exact = `${number(ways)} way${ways === 1 ? "" : "s"} to end, worth exactly ${ev}`;
  const maths = element(
    "details",
    { className: "show-maths" },
    element("summary", {}, "Show the maths"),
    element("p", {}, exact),
  );
  const table = element("table", { className: "figures" }, element("tbody", {}, ...rows));
  return element("div", { className: "endings" }, table, maths);
}
