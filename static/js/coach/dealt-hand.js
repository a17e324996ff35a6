/** What the game itself says of a hand that has just been dealt. */

import { CHECKERS } from "../checker/games.js";
import { GAME } from "../game.js";
import { gettext } from "../i18n.js";
import { verdict } from "../machine/words.js";
import { handName } from "../table/hand-names.js";

const BY_KIND = {
  "draw-poker": (cards) =>
    verdict({ state: "open", category: CHECKERS[GAME.slug].category(cards) }),
  "caribbean-stud": (cards) => [handName(cards.slice(0, 5)), gettext("Bet or fold?")],
};

/** Give the headline for these cards, and the line beside it. */
export const headlineFor = BY_KIND[GAME.kind];
