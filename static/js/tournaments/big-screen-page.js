/** A tournament's board for a projector. */

import { cardNames } from "../cards.js";
import { byId, cardDrawing, element, setText } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";
import { briefDollars, dollars } from "../money.js";
import { andMore, drawBoards, entrantName, fillList } from "./boards.js";
import { describeTime, hasEnded, ordinal, watchTheTournament } from "./watch.js";

const EVERY_MS = 1000;
const ROWS = 8;
const NAMES_ON_A_STEP = 3;

function bigHand({ name, title, cards, payout_cents }) {
  const shown = element("span", { className: "cards" }, ...cards.map(cardDrawing));
  shown.setAttribute("role", "img");
  shown.setAttribute("aria-label", cardNames(cards));
  const words = element("span", {}, `${title}, ${briefDollars(payout_cents)}`);
  return element("li", {}, shown, element("p", {}, entrantName(name), words));
}

/** Make one step of the podium, for those who share a place. */
function step(tied) {
  const [{ place, score_cents }] = tied;
  const names = tied.slice(0, NAMES_ON_A_STEP).map(({ name, prize_cents }) => {
    const amount = prize_cents && briefDollars(prize_cents);
    const prize = amount
      ? element("small", {}, pgettext("a player's result", "wins %(amount)s", { amount }))
      : "";
    const shown = entrantName(name);
    // The name is sized so that no word breaks or, on a shared step, so that it takes one line.
    const parts = tied.length > 1 ? [name] : name.split(" ");
    shown.style.setProperty("--letters", Math.max(...parts.map((part) => part.length)));
    return element("p", {}, shown, prize);
  });
  const more = tied.length - names.length;
  const block = element("div", {}, element("b", {}, ordinal(place)), dollars(score_cents));
  const others = more ? element("small", {}, andMore(more)) : "";
  return element("li", { className: `place-${place}` }, ...names, others, block);
}

watchTheTournament(EVERY_MS, (state) => {
  const isOver = hasEnded(state);
  setText(byId("clock"), describeTime(state));
  drawBoards(state, ROWS);
  fillList(byId("big-hands"), isOver ? [] : state.big_hands, bigHand);
  byId("join").hidden = isOver;
  byId("ending").hidden = !isOver;
  const title =
    state.stage === "final" ? gettext("The winners") : gettext("For the host to confirm");
  setText(
    byId("ending-title"),
    state.standings.some((row) => row.hands) ? title : gettext("Nobody played"),
  );
  const steps = [1, 2, 3].map((place) =>
    state.standings.filter((row) => isOver && row.hands && row.place === place),
  );
  fillList(
    byId("podium"),
    steps.filter((tied) => tied.length),
    step,
  );
});
