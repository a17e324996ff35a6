/** A proof, laid out for the player. */

import { cardNames } from "../cards.js";
import { cardDrawing, element } from "../dom.js";

/** Word how many seats showed a hash and were not dealt in. With none, give no words. */
export function withSeatsLeftOut({ seatsLeftOut }) {
  if (!seatsLeftOut) return "";
  return seatsLeftOut > 1 ? `, with ${seatsLeftOut} seats left out` : ", with a seat left out";
}

function sourceOf({ isHearsay, seedHashes }) {
  if (isHearsay)
    return "This browser has no note of the bet, so it used the commitment and seed in the site’s record.";
  return seedHashes
    ? "Checked against the commitment and the hashes that this browser noted before any seed was shown."
    : "Checked against the commitment and the seed that this browser noted before the deal.";
}

/** Lay out the proof of a hand, or of a round. A round's may have a `tally`, which is a sentence. */
export function showProof(container, proof) {
  const { verified, checks, top, note, hand, tally } = proof;
  const passed = `✓ ${note.isHearsay ? "The record is verified" : "Verified"} in your browser`;
  const failed = `✗ This ${hand ? "hand" : "round"} does not verify`;
  const verdict = verified ? passed + withSeatsLeftOut(proof) : failed;
  const source = sourceOf(note);
  const which = note.seat ? "The hand and then the dealer’s" : "The top ten cards";
  const deck = element("span", { className: "cards" }, ...top.map(cardDrawing));
  deck.setAttribute("role", "img");
  deck.setAttribute("aria-label", cardNames(top));
  container.dataset.verified = verified;
  container.replaceChildren(
    element("p", { className: "verdict" }, verdict),
    element("ul", { className: "checks" }, ...checks.map(checkItem)),
    element(
      "p",
      {},
      source + (note.wager?.lines > 1 ? ` That covers all ${note.wager.lines} lines.` : ""),
    ),
    ...(tally ? [element("p", { className: "tally" }, tally)] : []),
    ...(top.length ? [element("p", {}, `${which}, dealt again:`), deck] : []),
  );
}

export function seedList({ note, hand, round = hand }) {
  const facts = {
    Commitment: note.commitment,
    "Client seed": note.clientSeed,
    "Seeds of all who played":
      round.table_round?.client_seeds ?? round.hands?.map((each) => each.client_seed),
    "Server seed": round.server_seed,
  };
  const known = Object.entries(facts).filter(([, value]) => value !== undefined);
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
    passed ? claim : `Not true: ${claim}`,
    ...faults.map((fault) => element("code", {}, fault)),
  );
}
