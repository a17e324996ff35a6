/** Deal a settled hand again, and work out its payout, from nothing but its seeds. */

import { dollars } from "../money.js";
import { commit, SHUFFLE_VERSION, shuffle } from "./shuffle.js";

const CLAIMS = {
  seed: "The revealed seed is the one that was promised.",
  bet: "The client seed, the bet and the decision are unchanged.",
  cards: "The two seeds deal exactly these cards.",
  payout: "The result and the payout follow from the cards and the pay table.",
};

/** The proof: for each claim, every value that differs from what this browser works out. */
export async function verify(rules, hand, note) {
  let top = [];
  let checks;
  try {
    top = await shuffle(rules, hand.server_seed, note.clientSeed);
    checks = await compare(rules, hand, note, top);
  } catch (error) {
    checks = [{ claim: "The hand can be dealt again.", faults: [error.message] }];
  }
  const verified = checks.every(({ faults }) => faults.length === 0);
  return { verified, checks, top, note, hand };
}

async function compare(rules, hand, note, top) {
  const decision = note.decision ?? rules.decisionOf(hand);
  const { cards, result } = rules.settle(top, note.wager, decision, note.payTable);
  const against = (expected) =>
    Object.entries(expected).flatMap(([name, value]) => differ(name, value, hand[name]));
  const faults = {
    seed: [
      ...differ("SHA-256 of the seed", note.commitment, await commit(hand.server_seed)),
      ...against({ commitment: note.commitment, shuffle_version: SHUFFLE_VERSION }),
    ],
    bet: [
      ...against({ client_seed: note.clientSeed, ...note.wager, state: "settled" }),
      ...differ("decision", decision, rules.decisionOf(hand)),
    ],
    cards: [
      ...note.shown.flatMap((shown) => differ("the deal", top.slice(0, rules.SHOWN), shown)),
      ...against(cards),
    ],
    payout: against(result),
  };
  return Object.entries(CLAIMS).map(([name, claim]) => ({ claim, faults: faults[name] }));
}

function differ(name, expected, found) {
  const inWords = (value) => {
    if (Array.isArray(value)) return value.join(" ") || "none";
    return name.endsWith("_cents") && Number.isInteger(value) ? dollars(value) : `${value}`;
  };
  if (inWords(expected) === inWords(found)) return [];
  const label = name.replace("_cents", "").replaceAll("_", " ");
  return [`${label}: should be ${inWords(expected)}, but the site gave ${inWords(found)}`];
}
