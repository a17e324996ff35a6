/** The ranked list of a hand's choices, each of which opens to show its odds. */

import { element } from "../dom.js";
import { GAME } from "../game.js";
import { gettext, ngettext, number, percent, pgettext } from "../i18n.js";
import { KIND } from "../kinds/index.js";
import { averageMoney } from "../money.js";
import { approximately, choiceFor, isBest, judgement, shortfall } from "./advice.js";
import { cardParagraph, comparison, nameOf } from "./reasons.js";

const SHOWN_AT_FIRST = 6;

/** Show the ranked choices. With `decision`, also judge it at a wager of `wagerCents`. */
export function showChoices(container, advice, { decision, wagerCents, isByHouse } = {}) {
  const own = decision === undefined ? null : choiceFor(advice, decision);
  const whose = isByHouse ? pgettext("whose play", "House") : pgettext("whose play", "Yours");
  const items = advice.choices.map((choice, index) => {
    const item = element("li", {}, row(advice, choice, choice === own ? whose : "", wagerCents));
    item.classList.toggle("best", isBest(advice, choice));
    item.hidden = index >= SHOWN_AT_FIRST && choice !== own && !isBest(advice, choice);
    return item;
  });
  items[0].firstElementChild.open = !own || isBest(advice, own);

  const more = element(
    "button",
    { className: "button small" },
    gettext("Show all %(plays)s", { plays: items.length }),
  );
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
    element("p", { className: "hint" }, KIND.RANKED_BY),
    element("ol", {}, ...items),
    ...(next ? [more] : []),
  );
}

function row(advice, choice, whose, wagerCents) {
  const rank = 1 + advice.choices.findIndex(({ ev }) => ev === choice.ev);
  const behind = shortfall(advice, choice);
  const cost = wagerCents ? averageMoney(behind * wagerCents) : number(behind, 4);
  const standing = isBest(advice, choice) ? pgettext("the best play", "Best") : `−${cost}`;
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

const signed = (choice) => number(approximately(choice), 4).replace("-", "−");

function chanceOf(share) {
  if (share < 0.01) return gettext("1 in %(number)s", { number: number(1 / share) });
  return percent(share, Math.round(1000 * share) % 10 === 0 ? 0 : 1);
}

function odds({ ev, ways, counts }) {
  const rows = Object.entries(counts).map(([ending, count]) => {
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, GAME.labels[ending]),
      element("td", { className: "number maths" }, number(count)),
      element(
        "td",
        { className: "number" },
        count ? chanceOf(count / ways) : pgettext("a chance", "never"),
      ),
    );
  });
  const exact = ngettext(
    // Translators: The value is a fraction, such as 5/47.
    "%(count)s way to end, worth exactly %(value)s",
    "%(count)s ways to end, worth exactly %(value)s",
    ways,
    { value: ev },
  );
  const maths = element(
    "details",
    { className: "show-maths" },
    element("summary", {}, gettext("Show the maths")),
    element("p", {}, exact),
  );
  const table = element("table", { className: "figures" }, element("tbody", {}, ...rows));
  return element("div", { className: "endings" }, table, maths);
}
