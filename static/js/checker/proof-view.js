/** A proof, laid out for the player. */

import { cardNames } from "../cards.js";
import { cardDrawing, element } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";

/** Word the verdict, with how many seats showed a hash and were not dealt in. */
function verdictOn({ verified, hand, note, seatsLeftOut }) {
  if (!verified)
    return hand ? gettext("✗ This hand does not verify") : gettext("✗ This round does not verify");
  if (!seatsLeftOut)
    return note.isHearsay
      ? gettext("✓ The record is verified in your browser")
      : gettext("✓ Verified in your browser");
  return note.isHearsay
    ? ngettext(
        "✓ The record is verified in your browser, with a seat left out",
        "✓ The record is verified in your browser, with %(count)s seats left out",
        seatsLeftOut,
      )
    : ngettext(
        "✓ Verified in your browser, with a seat left out",
        "✓ Verified in your browser, with %(count)s seats left out",
        seatsLeftOut,
      );
}

function sourceOf({ isHearsay, seedHashes }) {
  if (isHearsay)
    return gettext(
      "This browser has no note of the bet, so it used the commitment and seed in the site’s record.",
    );
  return seedHashes
    ? gettext(
        "Checked against the commitment and the hashes that this browser noted before any seed was shown.",
      )
    : gettext(
        "Checked against the commitment and the seed that this browser noted before the deal.",
      );
}

/** Lay out the proof of a hand, or of a round. A round's may have a `tally`, which is a sentence. */
export function showProof(container, proof) {
  const { verified, checks, top, note, tally } = proof;
  const lines = note.wager?.lines;
  const source = [sourceOf(note)];
  if (lines > 1)
    source.push(ngettext("That covers %(count)s line.", "That covers all %(count)s lines.", lines));
  const which = note.seat
    ? gettext("The hand and then the dealer’s, dealt again:")
    : gettext("The top ten cards, dealt again:");
  const deck = element("span", { className: "cards" }, ...top.map(cardDrawing));
  deck.setAttribute("role", "img");
  deck.setAttribute("aria-label", cardNames(top));
  container.dataset.verified = verified;
  container.replaceChildren(
    element("p", { className: "verdict" }, verdictOn(proof)),
    element("ul", { className: "checks" }, ...checks.map(checkItem)),
    element("p", {}, source.join(" ")),
    ...(tally ? [element("p", { className: "tally" }, tally)] : []),
    ...(top.length ? [element("p", {}, which), deck] : []),
  );
}

export function seedList({ note, hand, round = hand }) {
  const seeds = round.table_round?.client_seeds ?? round.hands?.map((each) => each.client_seed);
  const facts = [
    [gettext("Commitment"), note.commitment],
    [gettext("Client seed"), note.clientSeed],
    [gettext("Seeds of all who played"), seeds],
    [gettext("Server seed"), round.server_seed],
  ];
  const known = facts.filter(([, value]) => value !== undefined);
  const rows = known.flatMap(([name, value]) => [
    element("dt", {}, name),
    element("dd", {}, element("code", {}, `${value}`)),
  ]);
  return element("dl", { className: "facts" }, ...rows);
}

function checkItem({ claim, faults }) {
  const passed = faults.length === 0;
  return element(
    "li",
    { className: passed ? "passed" : "failed" },
    passed ? claim : gettext("Not true: %(claim)s", { claim }),
    ...faults.map((fault) => element("code", {}, fault)),
  );
}
