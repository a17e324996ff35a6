/** Caribbean Stud's wagers and decisions, for the pages. A decision is "bet" or "fold". */

import { element } from "../dom.js";
import { GAME } from "../game.js";
import { gettext, pgettext } from "../i18n.js";
import { briefDollars } from "../money.js";

export const RANKED_BY = gettext("Ranked by average gain in antes. Open one for its odds.");

export const wagerCents = ({ ante_cents }) => ante_cents;
export const fullStakeCents = (anteCents) => GAME.antesAfterTheBet * anteCents;
export const raiseCents = (anteCents) => fullStakeCents(anteCents) - anteCents;
export const leastToPlayCents = (payTable) => fullStakeCents(payTable.min_ante_cents);
export const describePracticeWager = () =>
  gettext("Costs are for a %(ante)s ante.", { ante: briefDollars(1_00) });
export const describeEstimate = (own, best) =>
  gettext("Judged by these hands, your house edge is %(own)s. With best play it is %(best)s.", {
    own,
    best,
  });
export const winSize = (hand) =>
  hand.outcome === "player_wins" ? GAME.winSizes[hand.category] : 1;

export const decisionIn = (choice) => choice.action;
export const placesHeld = () => [];

const DECISIONS = {
  bet: {
    name: pgettext("decision", "bet"),
    // Translators: The worse play in "%(best)s beats %(other)s here."
    asRival: pgettext("the worse play", "betting"),
    hint: gettext("Coach: bet."),
    best: gettext("The best play is to bet."),
    byPlayer: gettext("Best play: you bet."),
    byHouse: gettext("Best play: the house bet."),
    costs: (cost) => gettext("Betting costs %(cost)s on average.", { cost }),
  },
  fold: {
    name: pgettext("decision", "fold"),
    asRival: pgettext("the worse play", "folding"),
    hint: gettext("Coach: fold."),
    best: gettext("The best play is to fold."),
    byPlayer: gettext("Best play: you folded."),
    byHouse: gettext("Best play: the house folded."),
    costs: (cost) => gettext("Folding costs %(cost)s on average.", { cost }),
  },
};

export const describeDecision = (action) => DECISIONS[action];
/** Name a play that follows another on the same hand, which need not be named again. */
export const nameAsRival = (_name, action) => DECISIONS[action].asRival;
export const drawDecision = (action) =>
  element("b", { className: "action" }, DECISIONS[action].name);
