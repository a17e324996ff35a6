/** Deal a settled hand again, and work out its payout, from nothing but its seeds. */

import { dollars } from "../money.js";
import { commit } from "./hashes.js";
import { ownTop } from "./shared-deal.js";
import { SHUFFLES } from "./shuffles.js";

export const CLAIMS = {
  seed: "The revealed seed is the one that was promised.",
  bet: "The client seed, the bet and the decision are unchanged.",
  cards: "The seeds deal exactly these cards.",
  payout: "The result and the payout follow from the cards and the pay table.",
  side: "The side bet was paid as the cards and its meter say. Only the audit can prove the meter.",
};

/**
 * Give the version of the shuffle that was noted before the bet.
 * A site that could choose it afterwards would have two decks to pick from. A note that names none
 * was made when there was only version 1.
 */
const shuffleVersionOf = (note) => note.shuffleVersion ?? 1;

/** Check a hand. For each claim, list every value that differs from what this browser works out. */
export async function verify(checker, hand, note) {
  let top = [];
  let checks;
  try {
    const shuffle = SHUFFLES[shuffleVersionOf(note)];
    if (!shuffle) throw new Error(`This page does not know shuffle ${note.shuffleVersion}.`);
    top = note.seat
      ? await ownTop(shuffle, checker, hand, note)
      : await shuffle(checker, hand.server_seed, note.clientSeed);
    const stocks = await laterStocks(shuffle, checker, top, hand.server_seed, note);
    checks = await compare(checker, hand, note, top, stocks);
  } catch (error) {
    checks = [{ claim: "The hand can be dealt again.", faults: [error.message] }];
  }
  const verified = checks.every(({ faults }) => faults.length === 0);
  const players = hand.table_round?.client_seeds?.length;
  const seatsLeftOut = note.seedHashes ? Object.keys(note.seedHashes).length - players : 0;
  return { verified, checks, top, note, hand, seatsLeftOut };
}

/** Shuffle the deck again, without the cards dealt, for each line after the first. */
export function laterStocks(shuffle, { slug, deck }, top, serverSeed, { clientSeed, wager }) {
  const rest = { slug, deck: deck.filter((card) => !top.slice(0, 5).includes(card)) };
  const numbers = Array.from({ length: (wager.lines ?? 1) - 1 }, (_, index) => index + 2);
  return Promise.all(numbers.map((line) => shuffle(rest, serverSeed, `${clientSeed}:line${line}`)));
}

async function compare(checker, hand, note, top, stocks) {
  const decision = note.decision ?? checker.decisionOf(hand);
  const settled = checker.settle(top, note.wager, decision, note.payTable, stocks);
  const { cards, result, draws = [] } = settled;
  const onEachLine = (name) =>
    draws.flatMap((line, at) =>
      differ(`line ${at + 1} ${name}`, line[name], hand.draws?.[at]?.[name]),
    );
  const against = (expected, found = hand) =>
    Object.entries(expected).flatMap(([name, value]) => differ(name, value, found[name]));
  const faults = {
    seed: [
      ...differ("SHA-256 of the seed", note.commitment, await commit(hand.server_seed)),
      ...against({ commitment: note.commitment, shuffle_version: shuffleVersionOf(note) }),
    ],
    bet: [
      ...against({ client_seed: note.clientSeed, state: "settled" }),
      ...differ("seat", note.seat ?? "none", hand.table_round?.seat ?? "none"),
      ...against(note.wager, checker.wagerOf(hand)),
      ...differ("decision", decision, checker.decisionOf(hand)),
    ],
    cards: [
      ...note.shown.flatMap((shown) => differ("the deal", top.slice(0, checker.cardsSeen), shown)),
      ...against(cards),
      ...differ("lines drawn", draws.length, hand.draws?.length ?? 0),
      ...onEachLine("cards"),
    ],
    payout: [...against(result), ...onEachLine("category"), ...onEachLine("payout_cents")],
  };
  if (hand.side_bet) faults.side = sideBetFaults(checker, top, hand.side_bet, note);
  return Object.keys(faults).map((name) => ({ claim: CLAIMS[name], faults: faults[name] }));
}

/** Check a side bet by the terms that were shown, and the meter that was given at the deal. */
function sideBetFaults(checker, top, found, note) {
  const { meter_cents } = note.sideBet ?? found;
  const due = checker.settleSideBet(top, meter_cents, note.payTable.sideTerms ?? found.terms);
  return [found, note.sideBet ?? found]
    .flatMap((side) =>
      Object.entries({ ...due, meter_cents }).flatMap(([name, cents]) =>
        differ(`side bet ${name}`, cents, side[name]),
      ),
    )
    .filter((fault, at, all) => all.indexOf(fault) === at);
}

export function differ(name, expected, found) {
  const describe = (value) => {
    if (Array.isArray(value)) return value.join(" ") || "none";
    return name.endsWith("_cents") && Number.isInteger(value) ? dollars(value) : `${value}`;
  };
  if (describe(expected) === describe(found)) return [];
  const label = name.replace("_cents", "").replaceAll("_", " ");
  return [`${label}: should be ${describe(expected)}, but the site gave ${describe(found)}`];
}
