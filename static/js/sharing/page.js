/** A shared hand: ask the visitor first, and then show what happened, with its proof. */

import { CHECKERS } from "../checker/games.js";
import { noteOn } from "../checker/notes.js";
import { seedList, showProof } from "../checker/proof-view.js";
import { verify } from "../checker/verify.js";
import { begin } from "../coach/quiz-board.js";
import { byId } from "../dom.js";
import { gettext } from "../i18n.js";
import { KIND } from "../kinds/index.js";
import { load } from "../loading.js";

const [hand, asked] = ["record", "asked"].map((id) => JSON.parse(byId(id).textContent));
const checker = CHECKERS[hand.game];
const refusals = { not_found: gettext("This hand is no longer shared.") };

async function answer(_question, decision) {
  const advice = await load(byId("grade"), `shared/${asked.token}/advice/`, { refusals });
  const proof = await verify(checker, hand, noteOn(checker, hand));
  showProof(byId("proof"), proof);
  byId("proof").append(seedList(proof));
  for (const id of ["what-happened", "its-proof"]) byId(id).hidden = false;
  return { decision, advice, quiz: {} };
}

begin({ begin: () => ({ question: { ...asked, wagerCents: KIND.wagerCents(hand) } }), answer });
