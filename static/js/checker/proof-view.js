/** A proof, laid out for the player. */

import { cardNames } from "../cards.js";
import { cardDrawing, element } from "../dom.js";

export function showProof(container, { verified, checks, top, note }) {
  const passed = `✓ ${note.isHearsay ? "The record is verified" : "Verified"} in your browser`;
  const verdict = verified ? passed : "✗ This hand does not verify";
  const source = note.isHearsay
    ? "This browser has no note of the bet, so it used the commitment and seed in the site’s record."
    : "Checked against the commitment and the seed that this browser noted before the deal.";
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
      source + (note.wager.lines > 1 ? ` That covers all ${note.wager.lines} lines.` : ""),
    ),
    ...(top.length ? [element("p", {}, "The top ten cards, dealt again:"), deck] : []),
  );
}

export function seedList({ note, hand }) {
  const facts = {
    Commitment: note.commitment,
    "Client seed": note.clientSeed,
    "Server seed": hand.server_seed,
  };
  const rows = Object.entries(facts).flatMap(([name, value]) => [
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
